package dev.pannier.storage;

import dev.pannier.ObjectSerializer;
import dev.pannier.storage.internal.Checks;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Settings of an {@link ObjectStore}. Immutable: each setter returns a changed copy. */
public final class StoreOptions {
  private static final StoreOptions DEFAULTS = new StoreOptions(null, Long.MAX_VALUE, null);

  private final @Nullable Duration timeToLive;
  private final long maxEntries;
  private final @Nullable ObjectSerializer serializer;

  private StoreOptions(
      @Nullable Duration timeToLive, long maxEntries, @Nullable ObjectSerializer serializer) {
    this.timeToLive = timeToLive;
    this.maxEntries = maxEntries;
    this.serializer = serializer;
  }

  /** Returns the options with no expiry, no maximum and the storage's serializer. */
  public static StoreOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Makes each entry expire this long after it was last written. The expiry time is stored with the
   * entry, so it holds for every reader and across restarts.
   *
   * @throws IllegalArgumentException if the time is less than a millisecond
   */
  public StoreOptions timeToLive(Duration timeToLive) {
    return new StoreOptions(Checks.timeToLive(timeToLive), maxEntries, serializer);
  }

  /** Returns the time to live, if there is one. */
  public Optional<Duration> timeToLive() {
    return Optional.ofNullable(timeToLive);
  }

  /**
   * Makes each write remove the entries that were last written longest ago, until at most this many
   * are left. While writes are under way the store may hold more.
   *
   * @throws IllegalArgumentException if the number is not positive
   */
  public StoreOptions maxEntries(long maxEntries) {
    return new StoreOptions(timeToLive, Checks.positive(maxEntries, "maxEntries"), serializer);
  }

  /** Returns the maximum number of entries, or {@link Long#MAX_VALUE}. */
  public long maxEntries() {
    return maxEntries;
  }

  /** Sets a serializer to use in place of the storage's. */
  public StoreOptions serializer(ObjectSerializer serializer) {
    return new StoreOptions(timeToLive, maxEntries, Checks.notNull(serializer, "serializer"));
  }

  /** Returns the store's own serializer, if it has one. */
  public Optional<ObjectSerializer> serializer() {
    return Optional.ofNullable(serializer);
  }
}
