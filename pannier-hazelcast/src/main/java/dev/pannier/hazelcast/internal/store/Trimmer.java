package dev.pannier.hazelcast.internal.store;

import com.hazelcast.map.IMap;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.Step;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Evicts the oldest entries of a store.
 *
 * <p>Finding them takes a scan, so one scan serves many writes: an entry only ever gets younger, so
 * the oldest that are unchanged are still the oldest. Evictions name versions, so processes that
 * trim at once pick the same entries, and do not remove more between them than one would.
 *
 * <p>A scan misses writes that are under way, whose places are among the youngest that it sees. So
 * it keeps only the older half.
 */
final class Trimmer {
  private static final int SPARE_CANDIDATES = 10_000;
  private static final int EVICTED_AT_ONCE = 1024;
  private static final int CHECKED_AFTER_A_MISS = 256;
  private static final long MIN_MILLIS_BETWEEN_SCANS = 1000;

  private final Cluster cluster;
  private final IMap<String, byte[]> map;
  private final ReentrantLock lock = new ReentrantLock();

  /** Versions by key, in the order of eviction. */
  private final Map<String, Long> candidates = new LinkedHashMap<>();

  /** When to look again for entries that have expired, since those go first. */
  private long scanAgainAt;

  /** Whether the map's size may include expired entries that a scan no longer shows. */
  private boolean sizeIsInflated;

  Trimmer(Cluster cluster, IMap<String, byte[]> map) {
    this.cluster = cluster;
    this.map = map;
  }

  void trim(long maxEntries, long now) {
    if (cluster.call(map::size) <= maxEntries) {
      return;
    }
    lock.lock();
    try {
      long excess;
      while ((excess = size() - maxEntries) > 0) {
        if (candidates.size() < excess || now >= scanAgainAt) {
          excess = scan(maxEntries, now);
        }
        Map<String, Step<byte[], Boolean>> evictions = new HashMap<>();
        first(Math.min(excess, EVICTED_AT_ONCE))
            .forEach((key, version) -> evictions.put(key, new EntrySteps.Evict(version)));
        evictions.keySet().forEach(candidates::remove);
        if (cluster.applyEach(map, evictions).contains(false)) {
          forgetChanged();
        } else if (excess <= EVICTED_AT_ONCE) {
          return;
        }
      }
    } finally {
      lock.unlock();
    }
  }

  private long size() {
    return sizeIsInflated ? cluster.count(map) : cluster.call(map::size);
  }

  /** Returns the excess that the scan itself saw. */
  private long scan(long maxEntries, long now) {
    long start = System.nanoTime();
    Map<String, Stamp> stamps = cluster.applyToAll(map, new EntrySteps.ReadStamp());
    sizeIsInflated = cluster.call(map::size) > stamps.size();
    long excess = Math.max(0, stamps.size() - maxEntries);
    Comparator<Stamp> order =
        Comparator.<Stamp, Boolean>comparing(stamp -> stamp.expiresAt() > now)
            .thenComparingLong(Stamp::age)
            .thenComparingLong(Stamp::version);
    candidates.clear();
    stamps.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(order))
        .limit(excess + Math.min(SPARE_CANDIDATES, maxEntries / 2))
        .forEachOrdered(entry -> candidates.put(entry.getKey(), entry.getValue().version()));
    long took = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    scanAgainAt = now + Math.max(MIN_MILLIS_BETWEEN_SCANS, 20 * took);
    return excess;
  }

  /** Another process is evicting too, and has probably taken the next candidates as well. */
  private void forgetChanged() {
    Map<String, Long> next = first(CHECKED_AFTER_A_MISS);
    Map<String, Stamp> stamps = cluster.apply(map, next.keySet(), new EntrySteps.ReadStamp());
    next.forEach(
        (key, version) -> {
          Stamp stamp = stamps.get(key);
          if (stamp == null || stamp.version() != version) {
            candidates.remove(key);
          }
        });
  }

  private Map<String, Long> first(long count) {
    Map<String, Long> first = new HashMap<>();
    candidates.entrySet().stream()
        .limit(count)
        .forEach(entry -> first.put(entry.getKey(), entry.getValue()));
    return first;
  }
}
