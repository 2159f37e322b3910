package dev.pannier.rocksdb.internal;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/** Numbers that rise and never repeat, across crashes too: for versions, owners and files. */
final class Sequence {
  private static final byte[] KEY = Keys.of(Keys.SHARED, Keys.SEQUENCE);
  private static final long BLOCK = 1L << 32;

  private final Database database;
  private final AtomicLong next;
  private volatile long reserved;

  Sequence(Database database) {
    this.database = database;
    byte[] stored = database.get(KEY);
    reserved = stored == null ? 1 : ByteBuffer.wrap(stored).getLong();
    next = new AtomicLong(reserved);
  }

  long next() {
    long number = next.getAndIncrement();
    if (number >= reserved) {
      reserve(number);
    }
    return number;
  }

  private synchronized void reserve(long number) {
    if (number >= reserved) {
      database.putDurably(KEY, Keys.value(number + BLOCK));
      reserved = number + BLOCK;
    }
  }
}
