package dev.pannier.rocksdb.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** The files of RocksDB's write-ahead log, such as {@code 000004.log}. */
final class LogFiles {
  private static final String SUFFIX = ".log";
  private static final Pattern NAME = Pattern.compile("\\d{6,18}\\.log");

  private LogFiles() {}

  static List<Long> numbers(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(NAME.asMatchPredicate())
          .map(name -> Long.valueOf(name.replace(SUFFIX, "")))
          .toList();
    }
  }

  static Path path(Path directory, long number) {
    String digits = Long.toString(number);
    return directory.resolve("0".repeat(Math.max(0, 6 - digits.length())) + digits + SUFFIX);
  }

  /** A new file of the log comes with a new memtable, and so with a new super version. */
  static long generation(RocksDB db) throws RocksDBException {
    return db.getLongProperty("rocksdb.current-super-version-number");
  }

  /** Returns the number below which every file has become a table. */
  static long oldestNeeded(RocksDB db) throws RocksDBException {
    return db.getLongProperty("rocksdb.min-log-number-to-keep");
  }
}
