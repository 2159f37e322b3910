package dev.pannier.storage.spi;

/**
 * The terms of a {@linkplain ByteQueue#claim claim}. They are plain numbers, so that they can be
 * sent to where the queue is.
 *
 * @param now the time of the claim
 * @param until when the lease runs out
 * @param firstDelay the back-off after the first attempt, in milliseconds
 * @param maxDelay the longest back-off
 */
public record Lease(long now, long until, long firstDelay, long maxDelay) {

  /**
   * Returns the status that a claim gives a message. It has the attempt and its back-off in it
   * already, so a consumer that dies needs nobody to record its failure.
   */
  public Status applyTo(Status status) {
    int attempts = status.attempts() + 1;
    return new Status(status.version() + 1, attempts, now + delayAfter(attempts), until, false, "");
  }

  /** Returns the back-off, in milliseconds, that follows this many failed attempts. */
  public long delayAfter(int attempts) {
    return (long) Math.min((double) maxDelay, Math.scalb((double) firstDelay, attempts - 1));
  }
}
