package dev.pannier.rocksdb.internal;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.LongAdder;

/**
 * An estimate of the bytes that have been deleted, and may still lie in RocksDB's tables.
 *
 * <p>RocksDB compacts only when writes push it to, so a storage that has gone quiet would keep what
 * it deleted. The estimate is stored, since the process that deletes may end before it is quiet.
 */
final class Waste {
  private static final byte[] KEY = Keys.of(Keys.SHARED, Keys.WASTE);
  private static final long QUIET_WRITES = 100;
  private static final long WORTH_COMPACTING = 1 << 20;

  private final Database database;
  private final LongAdder bytes = new LongAdder();
  private volatile long stored;
  private long writesAtLastLook;

  Waste(Database database) {
    this.database = database;
    byte[] value = database.get(KEY);
    stored = value == null ? 0 : ByteBuffer.wrap(value).getLong();
    bytes.add(stored);
  }

  /** Counts what a commit frees, and now and then has it store the sum. */
  void add(Commit commit, long freed) {
    if (freed > 0) {
      // Not sooner, or a compaction in between would take it for reclaimed.
      commit.afterWrite(() -> bytes.add(freed));
      long sum = bytes.sum() + freed;
      if (sum - stored > WORTH_COMPACTING) {
        stored = sum;
        commit.put(KEY, Keys.value(sum));
      }
    }
  }

  void store() {
    long sum = bytes.sum();
    stored = sum;
    database.putDurably(KEY, Keys.value(sum));
  }

  /** Waiting for a quarter of the tables to be waste keeps the work in proportion. */
  void reclaimIfQuiet() {
    long writes = database.writes();
    boolean quiet = writes - writesAtLastLook < QUIET_WRITES;
    writesAtLastLook = writes;
    long sum = bytes.sum();
    long stamp = database.enter();
    try {
      if (quiet && sum > WORTH_COMPACTING && sum > database.sizeOfTables() / 4) {
        database.compact();
        bytes.add(-sum); // Only now, since closing cancels a compaction.
        store(); // Its sync also lets go of the log that has become a table.
      }
    } finally {
      database.leave(stamp);
    }
  }
}
