package dev.pannier.storage.internal.memory;

import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteStore;
import dev.pannier.storage.spi.Pages;
import dev.pannier.storage.spi.StoredEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A store on the heap. Every call first removes what has expired. */
final class MemoryStore implements ByteStore {
  private static final int PAGE = 256;

  private final MemoryBackend backend;
  private final String name;

  static final class Entries {
    private final NavigableMap<String, StoredEntry> byKey = new TreeMap<>();
    private final NavigableMap<Long, String> byAge = new TreeMap<>();
    private final NavigableMap<StoredEntry, String> byExpiry =
        new TreeMap<>(
            Comparator.comparingLong(StoredEntry::expiresAt)
                .thenComparingLong(StoredEntry::version));

    private void put(String key, StoredEntry entry) {
      remove(key);
      byKey.put(key, entry);
      byAge.put(entry.version(), key);
      if (entry.expiresAt() != Backend.NEVER) {
        byExpiry.put(entry, key);
      }
    }

    private boolean remove(String key) {
      StoredEntry old = byKey.remove(key);
      if (old != null) {
        byAge.remove(old.version());
        byExpiry.remove(old);
      }
      return old != null;
    }

    private long version(String key) {
      StoredEntry entry = byKey.get(key);
      return entry == null ? ABSENT : entry.version();
    }

    private Entries liveAt(long now) {
      while (!byExpiry.isEmpty() && byExpiry.firstKey().expiresAt() <= now) {
        remove(byExpiry.firstEntry().getValue());
      }
      return this;
    }
  }

  MemoryStore(MemoryBackend backend, String name) {
    this.backend = backend;
    this.name = name;
  }

  @Override
  public Map<String, StoredEntry> get(Collection<String> keys) {
    return read(
        entries -> {
          Map<String, StoredEntry> found = new HashMap<>();
          keys.forEach(key -> found.computeIfAbsent(key, entries.byKey::get));
          return found;
        });
  }

  @Override
  public boolean contains(String key) {
    return read(entries -> entries.byKey.containsKey(key));
  }

  @Override
  public void put(Map<String, byte[]> values, long expiresAt) {
    write(
        entries -> {
          values.forEach((key, value) -> entries.put(key, entry(value, expiresAt)));
          return true;
        });
  }

  @Override
  public boolean compareAndSet(String key, long version, byte @Nullable [] value, long expiresAt) {
    return write(
        entries -> {
          if (entries.version(key) != version) {
            return false;
          }
          if (value == null) {
            entries.remove(key);
          } else {
            entries.put(key, entry(value, expiresAt));
          }
          return true;
        });
  }

  @Override
  public int rewrite(Map<String, StoredEntry> replacements) {
    return read(
        entries -> {
          int count = 0;
          for (Map.Entry<String, StoredEntry> next : replacements.entrySet()) {
            if (entries.version(next.getKey()) == next.getValue().version()) {
              entries.put(next.getKey(), next.getValue());
              count++;
            }
          }
          return count;
        });
  }

  @Override
  public boolean remove(String key) {
    return read(entries -> entries.remove(key));
  }

  @Override
  public Iterator<String> keys(String prefix) {
    return new Pages<>(last -> read(entries -> keysAfter(entries, prefix, last)));
  }

  private static List<String> keysAfter(Entries entries, String prefix, @Nullable String last) {
    List<String> page = new ArrayList<>();
    for (String key : entries.byKey.tailMap(last == null ? prefix : last, last == null).keySet()) {
      if (page.size() == PAGE || !key.startsWith(prefix)) {
        break;
      }
      page.add(key);
    }
    return page;
  }

  @Override
  public long size() {
    return read(entries -> entries.byKey.size());
  }

  @Override
  public void trim(long maxEntries) {
    read(
        entries -> {
          while (entries.byKey.size() > maxEntries) {
            entries.remove(entries.byAge.firstEntry().getValue());
          }
          return true;
        });
  }

  @Override
  public void clear() {
    trim(0);
  }

  private StoredEntry entry(byte[] value, long expiresAt) {
    return new StoredEntry(value, backend.sequence.incrementAndGet(), expiresAt, false);
  }

  private <R> R read(Function<Entries, R> action) {
    long now = backend.now();
    return backend.stores.read(name, entries -> action.apply(entries.liveAt(now)));
  }

  private <R> R write(Function<Entries, R> action) {
    long now = backend.now();
    return backend.stores.write(name, entries -> action.apply(entries.liveAt(now)));
  }
}
