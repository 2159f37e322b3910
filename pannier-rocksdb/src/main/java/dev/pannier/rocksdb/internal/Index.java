package dev.pannier.rocksdb.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Keys that start with a number, and are consumed from the front.
 *
 * <p>RocksDB keeps a deleted key as a tombstone for a while, and a seek walks over each. So an
 * index remembers a floor below which nothing is left, and passes each tombstone about once.
 */
final class Index {
  private final Database database;
  private final byte[] end;

  /** Null if the index is known to be empty. */
  private final AtomicReference<byte @Nullable []> floor;

  @SuppressWarnings("ArrayRecordComponent")
  record Item(byte[] key, byte[] value) {}

  Index(Database database, long owner, char kind) {
    this.database = database;
    this.end = Keys.endOf(Keys.of(owner, kind));
    this.floor = new AtomicReference<>(Keys.of(owner, kind, Long.MIN_VALUE));
  }

  void put(Commit commit, byte[] key, byte[] value) {
    commit.put(key, value);
    commit.afterWrite(() -> lowerFloor(key));
  }

  /** Returns up to {@code max} items whose number is at most {@code limit}. */
  synchronized List<Item> first(int max, long limit) {
    List<Item> items = new ArrayList<>();
    byte[] known = floor.get();
    if (known == null || Keys.number(known, 0) > limit) {
      return items;
    }
    // A key that the scan misses is written later, and so lowers the floor after this.
    byte[] from = requireNonNull(floor.getAndSet(null));
    try {
      database.scan(
          from,
          end,
          at -> {
            byte[] key = at.key();
            lowerFloor(key);
            return Keys.number(key, 0) <= limit
                && items.add(new Item(key, at.value()))
                && items.size() < max;
          });
    } catch (RuntimeException | Error e) {
      lowerFloor(from);
      throw e;
    }
    return items;
  }

  private void lowerFloor(byte[] key) {
    byte[] present = floor.get();
    while ((present == null || Arrays.compareUnsigned(key, present) < 0)
        && !floor.compareAndSet(present, key)) {
      present = floor.get();
    }
  }
}
