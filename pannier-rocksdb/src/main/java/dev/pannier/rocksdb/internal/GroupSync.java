package dev.pannier.rocksdb.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets all the threads that wait for the log share one sync, which one of them leads.
 *
 * <p>Busy threads come back for another sync as soon as they are released. If that began at once
 * they would just miss it, and settle into two groups that take turns. So the leader waits for as
 * many as there were last time, while they keep arriving.
 */
final class GroupSync {
  /** With fewer threads than this, a pause in vain costs more than a full group gains. */
  private static final int CROWD = 4;

  private static final long PAUSE_NANOS = 50_000;

  private final Runnable sync;
  private final AtomicLong written = new AtomicLong();
  private final List<Waiter> followers = new ArrayList<>();
  private @Nullable Thread leader;
  private long synced;
  private int lastFollowers;

  /** Its turn ends as true if it is to lead a sync, and as false if another's has covered it. */
  private record Waiter(Thread thread, long needed, CompletableFuture<Boolean> turn) {}

  GroupSync(Runnable sync) {
    this.sync = sync;
  }

  long countWrite() {
    return written.incrementAndGet();
  }

  long writes() {
    return written.get();
  }

  /** Returns once every write that has been counted is durable. Ignores interrupts. */
  void await() {
    if (enlist(written.get()).join()) {
      long reached = 0;
      try {
        gather();
        long target = written.get();
        sync.run();
        reached = target;
      } finally {
        end(reached);
      }
    }
  }

  private synchronized CompletableFuture<Boolean> enlist(long needed) {
    CompletableFuture<Boolean> turn = new CompletableFuture<>();
    if (synced >= needed) {
      turn.complete(false);
    } else if (leader == null) {
      leader = Thread.currentThread();
      turn.complete(true);
    } else {
      followers.add(new Waiter(Thread.currentThread(), needed, turn));
      if (followers.size() == lastFollowers) {
        LockSupport.unpark(leader);
      }
    }
    return turn;
  }

  private void gather() {
    int before = Integer.MAX_VALUE;
    for (int missing = missing(); missing > 0 && missing < before; missing = missing()) {
      before = missing;
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private synchronized int missing() {
    return lastFollowers + 1 < CROWD ? 0 : lastFollowers - followers.size();
  }

  private void end(long reached) {
    List<Waiter> done = new ArrayList<>();
    Waiter next;
    synchronized (this) {
      synced = Math.max(synced, reached);
      lastFollowers = followers.size();
      followers.removeIf(waiter -> waiter.needed <= synced && done.add(waiter));
      next = followers.isEmpty() ? null : followers.remove(0);
      leader = next == null ? null : next.thread;
    }
    done.forEach(waiter -> waiter.turn.complete(false));
    if (next != null) {
      next.turn.complete(true);
    }
  }
}
