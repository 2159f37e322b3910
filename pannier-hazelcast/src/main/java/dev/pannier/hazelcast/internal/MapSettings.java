package dev.pannier.hazelcast.internal;

import com.hazelcast.config.AttributeConfig;
import com.hazelcast.config.CacheDeserializedValues;
import com.hazelcast.config.InMemoryFormat;
import com.hazelcast.config.InvalidConfigurationException;
import com.hazelcast.config.MapConfig;
import com.hazelcast.config.MergePolicyConfig;
import com.hazelcast.core.HazelcastInstance;
import dev.pannier.hazelcast.internal.query.FieldExtractor;
import dev.pannier.hazelcast.internal.queue.AllMessages;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.ForeignPatterns;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.hazelcast.internal.store.LatestWrite;
import dev.pannier.storage.StorageException;
import java.util.List;
import java.util.Map;

/** The maps' own settings. Under the cluster's defaults they might evict, or have no backup. */
public final class MapSettings {
  private MapSettings() {}

  public static List<MapConfig> all() {
    return List.of(
        new MapConfig(Names.STORE + "*")
            .addAttributeConfig(
                new AttributeConfig(FieldExtractor.ATTRIBUTE, FieldExtractor.class.getName()))
            .setMergePolicyConfig(new MergePolicyConfig().setPolicy(LatestWrite.class.getName()))
            // Otherwise an index would keep each value twice.
            .setCacheDeserializedValues(CacheDeserializedValues.NEVER),
        new MapConfig(Names.STORES),
        // A step then changes the queue in place, at a cost that does not grow with its length.
        new MapConfig(Names.QUEUES)
            .setInMemoryFormat(InMemoryFormat.OBJECT)
            .setMergePolicyConfig(new MergePolicyConfig().setPolicy(AllMessages.class.getName())),
        new MapConfig(Names.BODIES));
  }

  /** Adds the settings to the running cluster. It must precede the first use of each map. */
  public static void install(Cluster cluster) {
    cluster.run(() -> add(cluster.instance()));
    check(cluster, List.of(Names.BODIES, Names.QUEUES, Names.STORES));
  }

  /**
   * Any pattern that a member started with, even {@code *}, beats settings that are added later.
   */
  static void check(Cluster cluster, List<String> maps) {
    for (Map<String, String> patterns : cluster.ask(new ForeignPatterns(maps))) {
      patterns.forEach(
          (map, pattern) -> {
            throw new StorageException(
                ("A member's settings for the maps \"%s\" would replace those of %s, and could lose its data."
                        + " Add HazelcastStorage.mapConfigs() to every member's Config, or narrow that pattern")
                    .formatted(pattern, map));
          });
    }
  }

  static void add(HazelcastInstance instance) {
    all().forEach(config -> add(instance, config));
  }

  private static void add(HazelcastInstance instance, MapConfig config) {
    try {
      instance.getConfig().addMapConfig(config);
    } catch (InvalidConfigurationException e) {
      // The cluster has the user's own version of these settings, which is meant to win.
    }
  }
}
