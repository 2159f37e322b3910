package dev.pannier.internal.guard;

import dev.pannier.LimitExceededException;
import dev.pannier.spi.Limits;

/** One wording for each limit, whichever format meets it. */
public final class LimitErrors {
  private LimitErrors() {}

  public static void checkMessageSize(long size, Limits limits) {
    if (size > limits.maxMessageSize()) {
      throw messageSize(limits);
    }
  }

  public static LimitExceededException messageSize(Limits limits) {
    return over("The message is larger than", limits.maxMessageSize(), "bytes", "maxMessageSize");
  }

  public static LimitExceededException depth(Limits limits) {
    return over("The value is nested deeper than", limits.maxDepth(), "levels", "maxDepth");
  }

  public static LimitExceededException allocation(Limits limits) {
    return over(
        "Reading the message would allocate more than",
        limits.maxAllocation(),
        "bytes",
        "maxAllocation");
  }

  public static LimitExceededException hashWork(Limits limits) {
    return over(
        "Keys that collide, or collections nested as keys, would cost more than",
        limits.maxHashWork(),
        "steps of hashing",
        "maxHashWork");
  }

  public static LimitExceededException newReaders(Limits limits) {
    return over(
        "The message needs more than",
        limits.maxNewReaders(),
        "new readers for changed classes",
        "maxNewReaders");
  }

  public static LimitExceededException stackOverflow(StackOverflowError cause) {
    return new LimitExceededException(
        "The value is nested too deeply for this thread's stack. Flatten it, or use a thread with"
            + " a larger stack",
        cause);
  }

  public static LimitExceededException outOfMemory(OutOfMemoryError cause) {
    return new LimitExceededException(
        "The heap has no room for the message. Raise -Xmx, or lower maxAllocation(...) to refuse"
            + " such messages sooner",
        cause);
  }

  private static LimitExceededException over(String what, long limit, String unit, String method) {
    return new LimitExceededException(
        what + " " + limit + " " + unit + ". If that is expected, raise " + method + "(...)");
  }
}
