package dev.pannier.hazelcast.internal.remote;

import java.security.SecureRandom;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;

/**
 * What tells a request that is sent again from a new one.
 *
 * <p>A caller makes one call at a time, so a member need remember only the last of each, however
 * many calls pass before one comes again. A process has as many callers as it has ever had calls
 * under way at once.
 *
 * @param caller random
 * @param number rises with each call of that caller
 */
public record Call(long caller, long number) {
  private static final SecureRandom CALLERS = new SecureRandom();
  private static final Deque<Call> UNUSED = new ConcurrentLinkedDeque<>();

  /** Makes a request, with all of its repetitions, under a new identity. */
  public static <R> R make(Function<Call, R> request) {
    Call unused = UNUSED.pollFirst();
    Call call = unused != null ? unused : new Call(CALLERS.nextLong(), 0);
    try {
      return request.apply(call);
    } finally {
      UNUSED.addFirst(new Call(call.caller, call.number + 1));
    }
  }
}
