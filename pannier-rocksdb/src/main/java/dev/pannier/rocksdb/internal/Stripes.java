package dev.pannier.rocksdb.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** A fixed set of locks that keys share by their hash. They are always taken in one order. */
final class Stripes {
  private static final int COUNT = 256;
  private static final long SPIN_NANOS = 50_000;

  private final ReentrantLock[] locks = new ReentrantLock[COUNT];

  Stripes() {
    Arrays.setAll(locks, i -> new ReentrantLock());
  }

  /** Puts a change together and writes it, with the locks of these keys held. */
  <R> R write(Commit commit, String name, Collection<String> keys, Supplier<R> change) {
    BitSet stripes = new BitSet(COUNT);
    keys.forEach(key -> stripes.set(stripe(31 * name.hashCode() + key.hashCode())));
    return write(commit, stripes, change);
  }

  /** Like the other, for a change that needs only the name's lock. */
  <R> R write(Commit commit, String name, Supplier<R> change) {
    ReentrantLock lock = locks[stripe(name.hashCode())];
    lock(lock);
    try {
      return written(commit, change);
    } finally {
      lock.unlock();
    }
  }

  <R> R writeAlone(Commit commit, Supplier<R> change) {
    BitSet stripes = new BitSet(COUNT);
    stripes.set(0, COUNT);
    return write(commit, stripes, change);
  }

  private static int stripe(int hash) {
    return (hash ^ (hash >>> 16)) & (COUNT - 1);
  }

  private static <R> R written(Commit commit, Supplier<R> change) {
    R result = change.get();
    commit.write();
    return result;
  }

  /** All of a queue's threads meet at its lock, and hold it for less than it costs to sleep. */
  private static void lock(ReentrantLock lock) {
    if (lock.tryLock()) {
      return;
    }
    for (long start = System.nanoTime(); System.nanoTime() - start < SPIN_NANOS; ) {
      Thread.onSpinWait();
      if (!lock.isLocked() && lock.tryLock()) {
        return;
      }
    }
    lock.lock();
  }

  private <R> R write(Commit commit, BitSet stripes, Supplier<R> change) {
    for (int i = stripes.nextSetBit(0); i >= 0; i = stripes.nextSetBit(i + 1)) {
      locks[i].lock();
    }
    try {
      return written(commit, change);
    } finally {
      for (int i = stripes.nextSetBit(0); i >= 0; i = stripes.nextSetBit(i + 1)) {
        locks[i].unlock();
      }
    }
  }
}
