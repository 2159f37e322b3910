package dev.pannier.storage;

import dev.pannier.ObjectSerializer;
import dev.pannier.storage.internal.Checks;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Settings of an {@link ObjectQueue}. Immutable: each setter returns a changed copy. */
public final class QueueOptions {
  private static final Duration LONGEST_DELAY = Duration.ofDays(365);
  private static final QueueOptions DEFAULTS =
      new QueueOptions(Long.MAX_VALUE, 20, Duration.ofSeconds(1), Duration.ofMinutes(5), null);

  private final long capacity;
  private final int maxAttempts;
  private final Duration firstDelay;
  private final Duration maxDelay;
  private final @Nullable ObjectSerializer serializer;

  private QueueOptions(
      long capacity,
      int maxAttempts,
      Duration firstDelay,
      Duration maxDelay,
      @Nullable ObjectSerializer serializer) {
    this.capacity = capacity;
    this.maxAttempts = maxAttempts;
    this.firstDelay = firstDelay;
    this.maxDelay = maxDelay;
    this.serializer = serializer;
  }

  /**
   * Returns the options with no capacity, 20 attempts, a back-off from 1 second to 5 minutes and
   * the storage's serializer. A message then outlasts an outage of 58 minutes.
   */
  public static QueueOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Makes producers wait while the {@linkplain ObjectQueue#size() size} is this large. A handler
   * that puts into its own queue does not wait, since it might wait for itself.
   *
   * @throws IllegalArgumentException if the number is not positive
   */
  public QueueOptions capacity(long capacity) {
    Checks.positive(capacity, "capacity");
    return new QueueOptions(capacity, maxAttempts, firstDelay, maxDelay, serializer);
  }

  /** Returns the capacity, or {@link Long#MAX_VALUE}. */
  public long capacity() {
    return capacity;
  }

  /**
   * Sets after how many failed attempts a message becomes a dead letter. Even with 1, a message
   * gets a second attempt if its first was shared with others, or ended with the death of its
   * process.
   *
   * @throws IllegalArgumentException if the number is not positive
   */
  public QueueOptions maxAttempts(int maxAttempts) {
    Checks.positive(maxAttempts, "maxAttempts");
    return new QueueOptions(capacity, maxAttempts, firstDelay, maxDelay, serializer);
  }

  /** Returns the number of attempts. */
  public int maxAttempts() {
    return maxAttempts;
  }

  /**
   * Sets how long a message waits after its first failed attempt. The time doubles with each
   * further one, up to {@code max}.
   *
   * @throws IllegalArgumentException unless 1 ms &le; first &le; max &le; 365 days
   */
  public QueueOptions backOff(Duration first, Duration max) {
    if (Checks.notNull(first, "first").compareTo(Duration.ofMillis(1)) < 0
        || first.compareTo(Checks.notNull(max, "max")) > 0
        || max.compareTo(LONGEST_DELAY) > 0) {
      throw new IllegalArgumentException(
          "A back-off needs 1 ms <= first <= max <= 365 days, but is " + first + " to " + max);
    }
    return new QueueOptions(capacity, maxAttempts, first, max, serializer);
  }

  /** Returns the back-off after the first attempt. */
  public Duration firstDelay() {
    return firstDelay;
  }

  /** Returns the longest back-off. */
  public Duration maxDelay() {
    return maxDelay;
  }

  /** Sets a serializer to use in place of the storage's. */
  public QueueOptions serializer(ObjectSerializer serializer) {
    Checks.notNull(serializer, "serializer");
    return new QueueOptions(capacity, maxAttempts, firstDelay, maxDelay, serializer);
  }

  /** Returns the queue's own serializer, if it has one. */
  public Optional<ObjectSerializer> serializer() {
    return Optional.ofNullable(serializer);
  }
}
