package dev.pannier.rocksdb.internal;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Lets all the threads that wait for the log share one sync, which one of them runs. */
final class GroupSync {
  private final Runnable sync;
  private final AtomicLong written = new AtomicLong();
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition ended = lock.newCondition();
  private long synced;
  private boolean running;

  GroupSync(Runnable sync) {
    this.sync = sync;
  }

  void countWrite() {
    written.incrementAndGet();
  }

  long writes() {
    return written.get();
  }

  /** Returns once every write that has been counted is durable. */
  void await() {
    long needed = written.get();
    lock.lock();
    try {
      while (running && synced < needed) {
        ended.awaitUninterruptibly();
      }
      if (synced >= needed) {
        return;
      }
      running = true;
    } finally {
      lock.unlock();
    }
    long reached = 0;
    try {
      long target = written.get();
      sync.run();
      reached = target;
    } finally {
      end(reached);
    }
  }

  private void end(long reached) {
    lock.lock();
    try {
      synced = Math.max(synced, reached);
      running = false;
      ended.signalAll();
    } finally {
      lock.unlock();
    }
  }
}
