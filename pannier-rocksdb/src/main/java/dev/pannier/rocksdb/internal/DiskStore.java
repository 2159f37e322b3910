package dev.pannier.rocksdb.internal;

import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteStore;
import dev.pannier.storage.spi.Pages;
import dev.pannier.storage.spi.StoredEntry;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store on disk. Reads take no lock, and a write takes only the locks of its keys. */
final class DiskStore implements ByteStore {
  private static final int PAGE = 512;

  private final Disk disk;
  private final Database database;
  private final Catalog<StoreRows> catalog;
  private final InstantSource clock;
  private final String name;

  DiskStore(Disk disk, Catalog<StoreRows> catalog, InstantSource clock, String name) {
    this.disk = disk;
    this.database = disk.database;
    this.catalog = catalog;
    this.clock = clock;
    this.name = name;
  }

  @Override
  public Map<String, StoredEntry> get(Collection<String> keys) {
    long now = clock.millis();
    return read(
        Map.of(),
        rows -> {
          Map<String, StoredEntry> found = new HashMap<>();
          for (String key : keys) {
            Disk.Loaded loaded = disk.load(rows.key(key), Backend.NEVER);
            if (loaded != null && loaded.row().time() > now) {
              Row row = loaded.row();
              found.put(
                  key, new StoredEntry(loaded.value(), row.number(), row.time(), loaded.damaged()));
            }
          }
          return found;
        });
  }

  @Override
  public boolean contains(String key) {
    long now = clock.millis();
    return read(false, rows -> version(database.head(rows.key(key)), now) != ABSENT);
  }

  @Override
  public void put(Map<String, byte[]> values, long expiresAt) {
    change(
        values.keySet(),
        values.values(),
        (commit, staged) -> {
          StoreRows rows = catalog.findOrCreate(name);
          for (String text : values.keySet()) {
            byte[] key = rows.key(text);
            rows.put(
                commit, key, database.head(key), disk.sequence.next(), expiresAt, staged.next());
          }
          return true;
        });
  }

  @Override
  public boolean compareAndSet(String text, long version, byte @Nullable [] value, long expiresAt) {
    long now = clock.millis();
    return change(
        List.of(text),
        value == null ? List.of() : List.of(value),
        (commit, staged) -> {
          StoreRows rows = catalog.findOrCreate(name);
          byte[] key = rows.key(text);
          Row old = database.head(key);
          if (version(old, now) != version) {
            return false;
          }
          if (value != null) {
            rows.put(commit, key, old, disk.sequence.next(), expiresAt, staged.next());
          } else if (old != null) {
            rows.remove(commit, key, old);
          }
          return true;
        });
  }

  @Override
  public int rewrite(Map<String, StoredEntry> entries) {
    long now = clock.millis();
    return change(
        entries.keySet(),
        entries.values().stream().map(StoredEntry::value).toList(),
        (commit, staged) -> {
          StoreRows rows = catalog.find(name);
          if (rows == null) {
            return 0;
          }
          int count = 0;
          for (Map.Entry<String, StoredEntry> entry : entries.entrySet()) {
            Commit.Staged value = staged.next();
            byte[] key = rows.key(entry.getKey());
            Row old = database.head(key);
            if (old != null && version(old, now) == entry.getValue().version()) {
              commit.replaceValue(rows.id(), key, old, value);
              count++;
            }
          }
          return count;
        });
  }

  @Override
  public boolean remove(String text) {
    long now = clock.millis();
    return change(
        List.of(text),
        List.of(),
        (commit, staged) -> {
          StoreRows rows = catalog.find(name);
          Row old = rows == null ? null : database.head(rows.key(text));
          if (rows != null && old != null) {
            rows.remove(commit, rows.key(text), old);
          }
          return version(old, now) != ABSENT;
        });
  }

  @Override
  public Iterator<String> keys(String prefix) {
    return new Pages<>(last -> read(List.of(), rows -> keysAfter(rows, prefix, last)));
  }

  private List<String> keysAfter(StoreRows rows, String prefix, @Nullable String last) {
    long now = clock.millis();
    List<String> page = new ArrayList<>();
    byte[] head = new byte[Row.HEAD];
    database.scan(
        last == null ? rows.key(prefix) : Keys.after(rows.key(last)),
        Keys.endOf(rows.key(prefix)),
        at -> {
          if (version(Row.parse(head, at.value(head)), now) != ABSENT) {
            page.add(Keys.text(at.key()));
          }
          return page.size() < PAGE;
        });
    return page;
  }

  @Override
  public long size() {
    if (database.isWritable()) {
      trim(Long.MAX_VALUE);
      return read(0L, rows -> rows.count.get());
    }
    long now = clock.millis();
    return read(0L, rows -> rows.count.get() - countExpired(rows, now));
  }

  private long countExpired(StoreRows rows, long now) {
    LongAdder expired = new LongAdder();
    database.scan(
        Keys.of(rows.id(), Keys.EXPIRY),
        Keys.of(rows.id(), Keys.EXPIRY, now + 1),
        at -> {
          expired.increment();
          return true;
        });
    return expired.sum();
  }

  @Override
  public void trim(long maxEntries) {
    StoreRows rows = catalog.find(name);
    if (rows == null || (maxEntries != Long.MAX_VALUE && rows.count.get() <= maxEntries)) {
      return;
    }
    long now = clock.millis();
    rows.evicting.lock();
    try {
      while (evict(rows, () -> rows.byExpiry.first(PAGE, now)) >= 0) {}
      // At most the excess of this moment, so that others' writes cannot keep this thread here.
      for (long excess = rows.count.get() - maxEntries; excess > 0; ) {
        int page = (int) Math.min(excess, PAGE);
        int removed = evict(rows, () -> rows.byAge.first(page, Long.MAX_VALUE));
        excess = removed < 0 ? 0 : Math.min(excess - removed, rows.count.get() - maxEntries);
      }
    } finally {
      rows.evicting.unlock();
    }
  }

  /**
   * Removes what an index lists, unless it was put again. Returns how many; -1 if it lists none.
   */
  private int evict(StoreRows rows, Supplier<List<Index.Item>> listing) {
    List<Index.Item> items = database.reading(listing);
    if (items.isEmpty()) {
      return -1;
    }
    List<String> keys = items.stream().map(item -> Keys.text(item.value())).toList();
    try (Commit commit = new Commit(disk)) {
      int count = catalog.locks.write(commit, name, keys, () -> removeListed(commit, rows, items));
      commit.finishLazily();
      return count;
    }
  }

  private int removeListed(Commit commit, StoreRows rows, List<Index.Item> items) {
    int count = 0;
    for (Index.Item item : items) {
      Row old = database.head(item.value());
      if (old != null && old.number() == Keys.lastNumber(item.key())) {
        rows.remove(commit, item.value(), old);
        count++;
      }
    }
    return count;
  }

  @Override
  public void clear() {
    discard(true);
  }

  boolean discard(boolean keepName) {
    try (Commit commit = new Commit(disk)) {
      boolean found =
          catalog.locks.writeAlone(commit, () -> catalog.discard(commit, name, keepName));
      commit.finish();
      return found;
    }
  }

  private static long version(@Nullable Row row, long now) {
    return row == null || row.time() <= now ? ABSENT : row.number();
  }

  private <R> R read(R ifDropped, Function<StoreRows, R> action) {
    return database.reading(() -> catalog.with(name, ifDropped, action));
  }

  private <R> R change(
      Collection<String> keys,
      Collection<byte[]> values,
      BiFunction<Commit, Iterator<Commit.Staged>, R> change) {
    try (Commit commit = new Commit(disk)) {
      Iterator<Commit.Staged> staged = commit.stage(values).iterator();
      R result = catalog.locks.write(commit, name, keys, () -> change.apply(commit, staged));
      commit.finish();
      return result;
    }
  }
}
