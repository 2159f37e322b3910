package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Arguments.notNull;

import com.hazelcast.config.MapConfig;
import com.hazelcast.core.HazelcastInstance;
import dev.pannier.ObjectSerializer;
import dev.pannier.hazelcast.internal.ClusterBackend;
import dev.pannier.hazelcast.internal.MapSettings;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageException;
import dev.pannier.storage.StorageOptions;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;

/**
 * Stores and queues on a Hazelcast cluster.
 *
 * <pre>{@code
 * try (Storage storage = HazelcastStorage.on(instance, serializer)) {
 *   storage.store("orders", Order.class).put("o-1", order);
 * }
 * }</pre>
 *
 * <p>Every member needs this library on its class path, but none of the application's classes. When
 * a call returns, its change is on two members, if there are two. Nothing is on disk: the data ends
 * with the last member. Expiry and leases go by each caller's clock, so keep clocks in step.
 *
 * @see StoreQueries
 */
public final class HazelcastStorage {
  private static final Duration LEASE_TIME = Duration.ofSeconds(30);

  private HazelcastStorage() {}

  /**
   * Opens the cluster's storage through a member or a client. Closing it leaves the instance
   * running.
   *
   * @throws StorageException if the cluster cannot be reached, or a member's settings for other
   *     maps, such as {@code *}, would replace the {@linkplain #mapConfigs() storage's own}
   */
  public static Storage on(HazelcastInstance instance, ObjectSerializer serializer) {
    return on(instance, serializer, StorageOptions.defaults());
  }

  /** Like {@link #on(HazelcastInstance, ObjectSerializer)}, with a clock or a listener. */
  public static Storage on(
      HazelcastInstance instance, ObjectSerializer serializer, StorageOptions options) {
    return on(instance, serializer, options, LEASE_TIME);
  }

  /**
   * Like {@link #on(HazelcastInstance, ObjectSerializer, StorageOptions)}, with another lease than
   * 30 seconds.
   *
   * @param leaseTime how long a message stays hidden after its consumer was last heard of. Leases
   *     are renewed while a handler runs, so this need only exceed the longest pause of a process.
   * @throws IllegalArgumentException if it is not between a second and a day
   */
  public static Storage on(
      HazelcastInstance instance,
      ObjectSerializer serializer,
      StorageOptions options,
      Duration leaseTime) {
    if (notNull(leaseTime, "leaseTime").compareTo(Duration.ofSeconds(1)) < 0
        || leaseTime.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(
          "leaseTime must be between a second and a day, not " + leaseTime);
    }
    notNull(serializer, "serializer");
    InstantSource clock = notNull(options, "options").clock();
    return Storage.on(
        new ClusterBackend(notNull(instance, "instance"), clock, leaseTime), serializer, options);
  }

  /**
   * Returns new copies of the settings that the storage gives its maps when it opens. To have more
   * backups or split-brain protection, change them and add them to every member's {@code Config}.
   */
  public static List<MapConfig> mapConfigs() {
    return MapSettings.all();
  }
}
