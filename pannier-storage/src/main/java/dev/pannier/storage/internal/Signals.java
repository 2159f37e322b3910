package dev.pannier.storage.internal;

import dev.pannier.storage.StorageInterruptedException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Lets threads sleep until something happens to a queue. It keeps only names that have waiters. */
final class Signals {
  private final ConcurrentMap<String, Signal> byName = new ConcurrentHashMap<>();

  /** Read the count, look at the queue, then wait for the count to move: no event can be missed. */
  static final class Signal {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition moved = lock.newCondition();
    private volatile long count;
    private int users;

    long count() {
      return count;
    }

    void await(long seen, long nanos) {
      lock.lock();
      try {
        long left = nanos;
        while (count == seen && left > 0) {
          left = moved.awaitNanos(left);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new StorageInterruptedException();
      } finally {
        lock.unlock();
      }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
    private void wake(boolean all) {
      lock.lock();
      try {
        count++;
        if (all) {
          moved.signalAll();
        } else {
          moved.signal();
        }
      } finally {
        lock.unlock();
      }
    }
  }

  Signal join(String name) {
    return byName.compute(
        name,
        (unused, present) -> {
          Signal signal = present == null ? new Signal() : present;
          signal.users++;
          return signal;
        });
  }

  /** Wakes another waiter too, since this one may have been woken for more than it took. */
  void leave(String name) {
    byName.computeIfPresent(name, (unused, signal) -> --signal.users == 0 ? null : signal);
    wake(name, false);
  }

  void wake(String name, boolean all) {
    Signal signal = byName.get(name);
    if (signal != null) {
      signal.wake(all);
    }
  }

  void wakeEverybody() {
    byName.values().forEach(signal -> signal.wake(true));
  }
}
