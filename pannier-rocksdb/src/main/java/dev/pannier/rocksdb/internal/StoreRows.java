package dev.pannier.rocksdb.internal;

import dev.pannier.storage.spi.Backend;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One store's rows, with the count and the two indexes that every change keeps in step. */
final class StoreRows implements Catalog.Owner {
  final AtomicLong count;
  final Index byAge;
  final Index byExpiry;

  /** Held while expired or old entries are removed, so that two threads do not both make room. */
  final ReentrantLock evicting = new ReentrantLock();

  private final long id;

  StoreRows(Database database, long id) {
    this.id = id;
    byte[] stored = database.get(Keys.of(id, Keys.COUNT));
    count =
        new AtomicLong(stored == null ? 0 : Long.reverseBytes(ByteBuffer.wrap(stored).getLong()));
    byAge = new Index(database, id, Keys.AGE);
    byExpiry = new Index(database, id, Keys.EXPIRY);
  }

  @Override
  public long id() {
    return id;
  }

  byte[] key(String key) {
    return Keys.of(id, Keys.ENTRY, key);
  }

  void put(
      Commit commit,
      byte[] key,
      @Nullable Row old,
      long version,
      long expiry,
      Commit.Staged value) {
    if (old == null) {
      count(commit, 1);
    } else {
      unlink(commit, key, old);
    }
    commit.putRow(id, key, version, expiry, value);
    byAge.put(commit, Keys.of(id, Keys.AGE, version), key);
    if (expiry != Backend.NEVER) {
      byExpiry.put(commit, Keys.of(id, Keys.EXPIRY, expiry, version), key);
    }
  }

  void remove(Commit commit, byte[] key, Row old) {
    unlink(commit, key, old);
    commit.delete(key);
    count(commit, -1);
  }

  private void unlink(Commit commit, byte[] key, Row old) {
    commit.release(id, key, old);
    commit.deleteOnce(Keys.of(id, Keys.AGE, old.number()));
    if (old.time() != Backend.NEVER) {
      commit.deleteOnce(Keys.of(id, Keys.EXPIRY, old.time(), old.number()));
    }
  }

  private void count(Commit commit, int change) {
    commit.addTo(Keys.of(id, Keys.COUNT), change);
    commit.afterWrite(() -> count.addAndGet(change));
  }
}
