package dev.pannier.hazelcast.internal.remote;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The outcome of the last {@link Call} of each caller. */
public final class Receipts {
  /** Beyond this, the callers that have been silent longest are forgotten. */
  private static final int MAX_CALLERS = 16_384;

  private static final long[] NOT_AWAITED = {0};

  private final Map<Long, Receipt> byCaller = new LinkedHashMap<>();

  private record Receipt(long number, long[] outcome) {}

  /**
   * Returns the call's outcome, or null if it has yet to run. A call that its caller has left
   * behind must not run either, and gets a single zero.
   */
  public synchronized long @Nullable [] find(Call call) {
    Receipt last = byCaller.get(call.caller());
    if (last == null || last.number() < call.number()) {
      return null;
    }
    return last.number() == call.number() ? last.outcome() : NOT_AWAITED;
  }

  public synchronized void add(Call call, long[] outcome) {
    Receipt last = byCaller.remove(call.caller());
    boolean late = last != null && last.number() > call.number();
    byCaller.put(call.caller(), late ? last : new Receipt(call.number(), outcome));
    if (byCaller.size() > MAX_CALLERS) {
      byCaller.remove(byCaller.keySet().iterator().next());
    }
  }
}
