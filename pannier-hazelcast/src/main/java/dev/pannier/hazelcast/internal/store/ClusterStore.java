package dev.pannier.hazelcast.internal.store;

import com.hazelcast.map.IMap;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.hazelcast.internal.remote.Step;
import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteStore;
import dev.pannier.storage.spi.Pages;
import dev.pannier.storage.spi.StoredEntry;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A store in one map, whose values are a {@link Stamp} and a message. */
public final class ClusterStore implements ByteStore {
  private static final int FIRST_PAGE = 1024;
  private static final int LARGEST_PAGE = 65_536;

  private final Cluster cluster;
  private final String name;
  private final IMap<String, byte[]> map;
  private final InstantSource clock;
  private final Ages ages;
  private final Catalog catalog;
  private final Trimmer trimmer;

  public ClusterStore(
      Cluster cluster, String name, InstantSource clock, Ages ages, Catalog catalog) {
    this.cluster = cluster;
    this.name = name;
    this.map = cluster.map(Names.map(Names.STORE, name));
    this.clock = clock;
    this.ages = ages;
    this.catalog = catalog;
    this.trimmer = new Trimmer(cluster, map);
  }

  @Override
  public Map<String, StoredEntry> get(Collection<String> keys) {
    Map<String, byte[]> found =
        cluster.get(map, keys.stream().map(Names::key).collect(Collectors.toSet()));
    long now = clock.millis();
    Map<String, StoredEntry> entries = new HashMap<>();
    found.forEach(
        (key, stored) -> {
          Stamp stamp = Stamp.of(stored);
          if (stamp.expiresAt() > now) {
            entries.put(
                Names.text(key),
                new StoredEntry(
                    Stamp.message(stored),
                    stamp.version(),
                    stamp.expiresAt(),
                    Stamp.isForeign(stored)));
          }
        });
    return entries;
  }

  @Override
  public boolean contains(String key) {
    return isLive(cluster.apply(map, Names.key(key), new EntrySteps.ReadStamp()));
  }

  @Override
  public void put(Map<String, byte[]> values, long expiresAt) {
    catalog.beforeWrite(name);
    long now = clock.millis();
    Map<String, byte[]> stored = new HashMap<>();
    values.forEach(
        (key, value) ->
            stored.put(Names.key(key), Stamp.fresh(ages.next(now), expiresAt).with(value)));
    if (expiresAt == Backend.NEVER) {
      cluster.set(map, stored);
    } else if (stored.size() == 1) {
      stored.forEach(
          (key, value) ->
              cluster.run(
                  () ->
                      map.set(
                          key, value, Stamp.of(value).hazelcastSeconds(now), TimeUnit.SECONDS)));
    } else {
      cluster.set(map, stored);
      cluster.apply(map, stored.keySet(), new EntrySteps.Expire(now));
    }
  }

  @Override
  public boolean compareAndSet(String key, long version, byte @Nullable [] value, long expiresAt) {
    catalog.beforeWrite(name);
    long now = clock.millis();
    byte[] stored = value == null ? null : Stamp.fresh(ages.next(now), expiresAt).with(value);
    return cluster.applyOnce(
        map, Names.key(key), new EntrySteps.CompareAndSet(version, stored, now));
  }

  @Override
  public int rewrite(Map<String, StoredEntry> entries) {
    // A bulk step goes whole to each member and each backup, which would multiply the bytes.
    Map<String, Step<byte[], Boolean>> steps = new HashMap<>();
    entries.forEach(
        (key, entry) ->
            steps.put(
                Names.key(key),
                new EntrySteps.Rewrite(entry.version(), entry.value(), clock.millis())));
    return Collections.frequency(cluster.applyEach(map, steps), true);
  }

  @Override
  public boolean remove(String key) {
    return cluster.applyOnce(map, Names.key(key), new EntrySteps.Remove(clock.millis()));
  }

  /** Each page takes a scan of the keys, so the pages grow. */
  @Override
  public Iterator<String> keys(String prefix) {
    AtomicInteger size = new AtomicInteger(FIRST_PAGE);
    return new Pages<>(
        last ->
            liveKeys(
                Names.key(prefix),
                last == null ? null : Names.key(last),
                size.getAndUpdate(n -> Math.min(4 * n, LARGEST_PAGE))));
  }

  private List<String> liveKeys(String prefix, @Nullable String last, int count) {
    while (true) {
      NavigableSet<String> keys =
          cluster.fold(map, new FirstKeys.After(prefix, last).toPredicate(), new FirstKeys(count))
              .keys;
      Map<String, Stamp> stamps = cluster.apply(map, keys, new EntrySteps.ReadStamp());
      List<String> live =
          keys.stream().filter(key -> isLive(stamps.get(key))).map(Names::text).toList();
      if (!live.isEmpty() || keys.size() < count) {
        return live;
      }
      last = keys.last();
    }
  }

  @Override
  public long size() {
    cluster.run(() -> map.removeAll(new EntrySteps.Expired(clock.millis()).toPredicate()));
    return cluster.count(map);
  }

  @Override
  public void trim(long maxEntries) {
    trimmer.trim(maxEntries, clock.millis());
  }

  @Override
  public void clear() {
    cluster.run(map::clear);
  }

  private boolean isLive(@Nullable Stamp stamp) {
    return stamp != null && stamp.expiresAt() > clock.millis();
  }
}
