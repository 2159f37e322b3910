package dev.pannier.hazelcast.internal.store;

import java.util.concurrent.atomic.AtomicLong;

/** Times that tell apart the writes of one process within a millisecond. */
public final class Ages {
  private static final int STEPS_PER_MILLISECOND = 10_000;

  private final AtomicLong last = new AtomicLong();

  long next(long now) {
    return last.updateAndGet(earlier -> Math.max(earlier + 1, now * STEPS_PER_MILLISECOND));
  }
}
