package dev.pannier.rocksdb.internal;

import dev.pannier.storage.StorageException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.LongPredicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Large values, each written once to a file of its own, where RocksDB would write it to its log and
 * again in every compaction.
 *
 * <p>A file is made durable before the commit that points to it, and deleted after the commit that
 * lets go of it. So a crash can only leave a file too many, which the next opening removes.
 */
final class ValueFiles {
  /** Below this size, the two extra syncs of a file cost more than RocksDB's copying. */
  static final int THRESHOLD = 64 << 10;

  private static final HexFormat HEX = HexFormat.of();

  private final Path directory;
  private final boolean sync;
  private volatile boolean tidy = true;

  record Pointer(long number, int length, int checksum) {}

  ValueFiles(Path directory, boolean sync) {
    this.directory = directory;
    this.sync = sync;
  }

  Pointer write(long number, byte[] value) {
    try {
      Directory.write(file(number), value, sync);
    } catch (IOException e) {
      delete(number);
      throw failedWrite(e);
    }
    return new Pointer(number, value.length, checksum(value));
  }

  /** Makes the names of the files that have been written durable. */
  void syncNames() {
    try {
      if (sync) {
        Directory.sync(directory);
      }
    } catch (IOException e) {
      throw failedWrite(e);
    }
  }

  private StorageException failedWrite(IOException e) {
    return new StorageException(
        "Could not write to %s, so nothing was changed. Is the disk full? %s"
            .formatted(directory, e.getMessage()),
        e);
  }

  /** Returns what the file holds, or null if it is gone. */
  byte @Nullable [] read(Pointer pointer) {
    Path file = file(pointer.number());
    try (FileInputStream in = new FileInputStream(file.toFile())) {
      return read(in, pointer.length());
    } catch (IOException e) {
      if (Files.notExists(file)) {
        return null;
      }
      throw new StorageException("Could not read " + file + ": " + e.getMessage(), e);
    }
  }

  /**
   * Returns up to {@code length} bytes. A file that opens and cannot be read has a bad sector, or
   * has failed the file system's checksum. That is damage to one value, and must not stop a listing
   * or a batch, so it reads as cut short.
   */
  static byte[] read(InputStream in, int length) {
    byte[] value = new byte[length];
    try {
      int read = in.readNBytes(value, 0, length);
      return read == length ? value : Arrays.copyOf(value, read);
    } catch (IOException e) {
      return Keys.EMPTY;
    }
  }

  static boolean matches(Pointer pointer, byte[] value) {
    return value.length == pointer.length() && checksum(value) == pointer.checksum();
  }

  /** A file that cannot be deleted fails no call, and is left to the next opening. */
  void delete(long number) {
    try {
      Files.deleteIfExists(file(number));
    } catch (IOException e) {
      tidy = false;
    }
  }

  boolean isTidy() {
    return tidy;
  }

  void deleteAllBut(LongPredicate inUse) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "[0-9a-f]".repeat(16))) {
      for (Path file : files) {
        long number = HexFormat.fromHexDigitsToLong(file.getFileName().toString());
        if (!inUse.test(number)) {
          delete(number);
        }
      }
    }
  }

  private Path file(long number) {
    return directory.resolve(HEX.toHexDigits(number));
  }

  private static int checksum(byte[] value) {
    CRC32C crc = new CRC32C();
    crc.update(value);
    return (int) crc.getValue();
  }
}
