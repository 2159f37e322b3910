package dev.pannier.internal.message;

import dev.pannier.SerializationException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;

/** Files that are replaced whole or not at all. */
public final class AtomicFiles {
  private AtomicFiles() {}

  public static void replace(Path file, Consumer<OutputStream> content) {
    try {
      Path temporary = Files.createTempFile(file.toAbsolutePath().getParent(), ".pannier", ".tmp");
      try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
        content.accept(Channels.newOutputStream(channel));
        channel.force(true);
        Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException e) {
      throw new SerializationException("Could not write " + file + ": " + e, e);
    }
  }

  public static InputStream open(Path file) {
    try {
      return Files.newInputStream(file);
    } catch (IOException e) {
      throw new SerializationException("Could not read " + file + ": " + e, e);
    }
  }
}
