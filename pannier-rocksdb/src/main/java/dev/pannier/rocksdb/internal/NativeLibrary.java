package dev.pannier.rocksdb.internal;

import dev.pannier.storage.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/** Loads RocksDB without leaving a 17 MB file behind each time that a process is killed. */
final class NativeLibrary {
  private static boolean loaded;

  private NativeLibrary() {}

  static synchronized void load() throws IOException {
    if (loaded) {
      return;
    }
    Path unpacked = Files.createTempDirectory("pannier-rocksdb");
    try {
      NativeLibraryLoader.getInstance().loadLibrary(unpacked.toString());
      RocksDB.loadLibrary();
      loaded = true;
    } catch (UnsatisfiedLinkError | RuntimeException e) {
      throw new StorageException(
          "Could not load RocksDB's native library. It is unpacked into java.io.tmpdir, which must"
              + " allow execution: "
              + e,
          e);
    } finally {
      // Windows refuses while the library is loaded; RocksDB then deletes it on exit.
      try (Stream<Path> files = Files.list(unpacked)) {
        files.forEach(file -> file.toFile().delete());
      }
      unpacked.toFile().delete();
    }
  }
}
