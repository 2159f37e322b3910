package dev.pannier.rocksdb.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Reading a database beside its writer. The danger is the moment at which a log becomes a table: a
 * reader that lists the tables before it and the logs after it sees neither, and one that has read
 * the log and then catches up sees both, with its stale rows in front.
 */
final class Look {
  private static final int MAX_LOOKS = 100;
  private static final int MAX_FAILURES = 20;

  private Look() {}

  static RocksDB open(Tuning tuning, Path location) throws RocksDBException, IOException {
    int failures = 0;
    for (int looks = 0; looks < MAX_LOOKS; looks++) {
      RocksDB db = null;
      try {
        List<Long> logs = LogFiles.numbers(location);
        db = RocksDB.openAsSecondary(tuning.options, location.toString(), location.toString());
        if (LogFiles.numbers(location).containsAll(logs)) {
          return db;
        }
        db.close();
      } catch (RocksDBException | IOException e) {
        // The writer may have deleted a table that was listed a moment ago.
        if (db != null) {
          db.close();
        }
        if (++failures == MAX_FAILURES) {
          throw e;
        }
      }
    }
    throw new RocksDBException("its writer changes it faster than it can be read");
  }

  /**
   * Reads what the writer has added. Returns false if the database must be opened again instead.
   *
   * @param oldestLog the oldest log that it needed when it was opened
   */
  static boolean catchUp(RocksDB db, Path location, long oldestLog) throws IOException {
    try {
      List<Long> logs = LogFiles.numbers(location);
      db.tryCatchUpWithPrimary();
      return LogFiles.oldestNeeded(db) == oldestLog && LogFiles.numbers(location).containsAll(logs);
    } catch (RocksDBException e) {
      return false;
    }
  }
}
