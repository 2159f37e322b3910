package dev.pannier.hazelcast.internal.store;

import dev.pannier.hazelcast.internal.remote.Filter;
import dev.pannier.hazelcast.internal.remote.Fold;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The first keys in alphabetical order. Hazelcast's own iterator may skip some while partitions
 * move.
 */
final class FirstKeys implements Fold<FirstKeys> {
  final NavigableSet<String> keys = new TreeSet<>();
  private final int limit;

  record After(String prefix, @Nullable String last) implements Filter<byte[]> {
    @Override
    public boolean accepts(Map.Entry<String, byte[]> entry) {
      return entry.getKey().startsWith(prefix)
          && (last == null || entry.getKey().compareTo(last) > 0);
    }
  }

  FirstKeys(int limit) {
    this.limit = limit;
  }

  @Override
  public void add(Map.Entry<String, byte[]> entry) {
    offer(entry.getKey());
  }

  @Override
  public void merge(FirstKeys other) {
    other.keys.forEach(this::offer);
  }

  private void offer(String key) {
    if (keys.size() < limit || key.compareTo(keys.last()) < 0) {
      keys.add(key);
      if (keys.size() > limit) {
        keys.pollLast();
      }
    }
  }
}
