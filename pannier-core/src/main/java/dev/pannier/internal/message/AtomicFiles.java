package dev.pannier.internal.message;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.pannier.SerializationException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * Files that are replaced whole or not at all.
 *
 * <p>The content goes to a new file beside the target and is synced. The rename is the commit; the
 * directory is then synced so that the rename, too, survives a power cut.
 */
public final class AtomicFiles {
  private static final int MAX_LINKS = 40;

  private AtomicFiles() {}

  public static void replace(Path file, Consumer<OutputStream> content) {
    try {
      Path target = followLinks(file.toAbsolutePath());
      Path directory = target.getParent();
      if (directory == null || (Files.exists(target) && !Files.isRegularFile(target))) {
        throw new FileSystemException(target.toString(), null, "Not a regular file");
      }
      if (!Files.isDirectory(directory)) {
        throw new FileSystemException(directory.toString(), null, "No such directory");
      }
      // The name does not grow with the target's, which may be as long as names can be.
      String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Path temporary = directory.resolve(".pannier-" + unique + ".tmp");
      boolean posix = target.getFileSystem().supportedFileAttributeViews().contains("posix");
      PosixFileAttributes old =
          posix && Files.exists(target)
              ? Files.readAttributes(target, PosixFileAttributes.class)
              : null;
      FileChannel channel =
          old == null ? FileChannel.open(temporary, CREATE_NEW, WRITE) : createPrivate(temporary);
      try (Closeable unused = () -> Files.deleteIfExists(temporary)) {
        try (channel) {
          content.accept(Channels.newOutputStream(channel));
          if (old != null) {
            inherit(old, temporary);
          }
          channel.force(true);
        }
        Files.move(
            temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
      }
      // Windows cannot open a directory, and neither can a file system inside a file.
      if (posix && target.getFileSystem().equals(FileSystems.getDefault())) {
        try (FileChannel entries = FileChannel.open(directory, READ)) {
          entries.force(true);
        }
      }
    } catch (IOException e) {
      throw new SerializationException("Could not write " + file + ": " + e, e);
    }
  }

  public static InputStream open(Path file) {
    try {
      if (Files.isDirectory(file)) {
        throw new FileSystemException(file.toString(), null, "Is a directory");
      }
      return Files.newInputStream(file);
    } catch (IOException e) {
      throw new SerializationException("Could not read " + file + ": " + e, e);
    }
  }

  /** Unlike {@code toRealPath}, follows a link to a file that does not exist yet. */
  private static Path followLinks(Path file) throws IOException {
    Path target = file;
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(file.toString(), null, "Too many levels of symbolic links");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  /** Nobody else may open the new content before it has the old file's permissions. */
  private static FileChannel createPrivate(Path file) throws IOException {
    return FileChannel.open(
        file,
        Set.of(CREATE_NEW, WRITE),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
  }

  private static void inherit(PosixFileAttributes old, Path file) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    PosixFileAttributes now = view.readAttributes();
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    permissions.addAll(old.permissions());
    try {
      if (!now.group().equals(old.group())) {
        view.setGroup(old.group());
      }
      if (!now.owner().equals(old.owner())) {
        view.setOwner(old.owner());
      }
    } catch (FileSystemException notPermitted) {
      // Only root may give a file away. What the old group could do must not pass to another.
      if (!view.readAttributes().group().equals(old.group())) {
        permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
      }
    }
    view.setPermissions(permissions);
  }
}
