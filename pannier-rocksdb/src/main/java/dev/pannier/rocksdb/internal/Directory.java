package dev.pannier.rocksdb.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.pannier.storage.StorageException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/**
 * A storage's directory, and the writer's hold on it.
 *
 * <pre>
 *   pannier-layout   the layout's version, as text; written last, so it marks a whole storage
 *   pannier-lock     locked by the writer
 *   rocksdb/         see {@link Keys}, {@link LogMirror} and {@link LogRoster}
 *   values/          one file for each large value
 * </pre>
 */
final class Directory implements AutoCloseable {
  private static final String LAYOUT_FILE = "pannier-layout";
  private static final String LAYOUT = "1";

  final Path path;
  final boolean isNew;

  private final @Nullable FileChannel lock;

  private Directory(Path path, boolean isNew, @Nullable FileChannel lock) {
    this.path = path;
    this.isNew = isNew;
    this.lock = lock;
  }

  static Directory forReading(Path path) throws IOException {
    if (!hasLayout(path)) {
      throw new StorageException(path + " holds no storage: it has no file " + LAYOUT_FILE);
    }
    return new Directory(path.toRealPath(), false, null);
  }

  static Directory forWriting(Path given) throws IOException {
    if (Files.exists(given) && !Files.isDirectory(given)) {
      throw new StorageException(given + " is not a directory");
    }
    hasLayout(given); // Before anything is touched.
    create(given.toAbsolutePath());
    Path path = given.toRealPath();
    FileChannel lock = FileChannel.open(path.resolve("pannier-lock"), CREATE, WRITE);
    try {
      if (!tryLock(lock)) {
        throw inUse(path, null);
      }
      Directory directory = new Directory(path, !hasLayout(path), lock);
      create(directory.values());
      return directory;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /**
   * This lock stops writers in this JVM, whatever their class loader. On POSIX their failed attempt
   * releases it for other processes, which RocksDB's own lock then stops.
   */
  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException inThisJvm) {
      return false;
    }
  }

  static StorageException inUse(Path path, @Nullable Throwable cause) {
    return new StorageException(
        path
            + " is already open for writing. Close that storage, share it with withSerializer(...),"
            + " or use DiskStorage.openReadOnly(...)",
        cause);
  }

  private static boolean hasLayout(Path path) throws IOException {
    Path file = path.resolve(LAYOUT_FILE);
    if (!Files.exists(file)) {
      return false;
    }
    String layout = new String(Files.readAllBytes(file), UTF_8).strip();
    if (!layout.equals(LAYOUT)) {
      throw new StorageException(
          layout.matches("\\d{1,9}")
              ? "%s has layout version %s, but this Pannier knows only version %s. Upgrade Pannier"
                  .formatted(path, layout, LAYOUT)
              : file + " is damaged: it should hold a version number");
    }
    return true;
  }

  Path database() {
    return path.resolve("rocksdb");
  }

  Path values() {
    return path.resolve("values");
  }

  void recordLayout() throws IOException {
    Path temporary = path.resolve(LAYOUT_FILE + ".new");
    write(temporary, (LAYOUT + "\n").getBytes(UTF_8), true);
    Files.move(temporary, path.resolve(LAYOUT_FILE), StandardCopyOption.ATOMIC_MOVE);
    sync(path);
  }

  private static void create(Path directory) throws IOException {
    Path parent = directory.getParent();
    if (parent != null && !Files.isDirectory(directory)) {
      create(parent);
      Files.createDirectories(directory);
      sync(parent);
    }
  }

  /** Writes through a stream, since an interrupt would close a channel. */
  static void write(Path file, byte[] content, boolean sync) throws IOException {
    try (FileOutputStream out = new FileOutputStream(file.toFile())) {
      out.write(content);
      if (sync) {
        out.getFD().sync();
      }
    }
  }

  /**
   * Makes a directory's entries durable. This is the one kind of channel that ignores interrupts.
   */
  static void sync(Path directory) throws IOException {
    // Windows cannot open a directory.
    if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (AsynchronousFileChannel entries = AsynchronousFileChannel.open(directory, READ)) {
        entries.force(true);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (lock != null) {
      lock.close();
    }
  }
}
