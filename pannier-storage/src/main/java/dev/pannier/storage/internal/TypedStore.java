package dev.pannier.storage.internal;

import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.RewriteOptions;
import dev.pannier.storage.RewriteReport;
import dev.pannier.storage.StoreOptions;
import dev.pannier.storage.UnreadableValueException;
import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteStore;
import dev.pannier.storage.spi.StoredEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store of objects over one of bytes. */
final class TypedStore<T> implements ObjectStore<T> {
  /** Few enough that a page of large values fits the heap. */
  private static final int REWRITE_PAGE = 16;

  private final TypedStorage storage;
  private final String name;
  private final ByteStore store;
  private final Values<T> values;
  private final @Nullable Duration timeToLive;
  private final long maxEntries;

  TypedStore(
      TypedStorage storage, String name, ByteStore store, Values<T> values, StoreOptions options) {
    this.storage = storage;
    this.name = name;
    this.store = store;
    this.values = values;
    this.timeToLive = options.timeToLive().orElse(null);
    this.maxEntries = options.maxEntries();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Optional<T> get(String key) {
    StoredEntry entry = entry(key);
    return entry == null ? Optional.empty() : Optional.of(read(key, entry));
  }

  @Override
  public Map<String, T> getAll(
      Collection<String> keys, Consumer<UnreadableValueException> onUnreadable) {
    Checks.notNull(onUnreadable, "onUnreadable");
    Set<String> distinct = new LinkedHashSet<>(Checks.notNull(keys, "keys"));
    distinct.forEach(Checks::key);
    ByteStore open = store();
    Map<String, StoredEntry> entries = distinct.isEmpty() ? Map.of() : open.get(distinct);
    Map<String, T> found = new LinkedHashMap<>();
    for (String key : distinct) {
      StoredEntry entry = entries.get(key);
      if (entry != null) {
        try {
          found.put(key, read(key, entry));
        } catch (UnreadableValueException e) {
          onUnreadable.accept(e);
        }
      }
    }
    return found;
  }

  @Override
  public Optional<byte[]> getBytes(String key) {
    StoredEntry entry = entry(key);
    if (entry == null) {
      return Optional.empty();
    }
    values.checkIntact(values.at(key), entry.damaged());
    return Optional.of(entry.value().clone());
  }

  @Override
  public boolean contains(String key) {
    return store().contains(Checks.key(key));
  }

  @Override
  public void put(String key, T value) {
    write(Map.of(Checks.key(key), values.write(value)), timeToLive);
  }

  @Override
  public void put(String key, T value, Duration ownTime) {
    write(Map.of(Checks.key(key), values.write(value)), Checks.timeToLive(ownTime));
  }

  @Override
  public void putAll(Map<String, ? extends T> entries) {
    Map<String, byte[]> written = new LinkedHashMap<>();
    Checks.notNull(entries, "values")
        .forEach((key, value) -> written.put(Checks.key(key), values.write(value)));
    write(written, timeToLive);
  }

  private void write(Map<String, byte[]> entries, @Nullable Duration time) {
    ByteStore open = store();
    if (!entries.isEmpty()) {
      open.put(entries, expiry(time));
      trim();
    }
  }

  @Override
  public boolean putIfAbsent(String key, T value) {
    return compareAndSet(
        Checks.key(key), ByteStore.ABSENT, values.write(value), expiry(timeToLive));
  }

  @Override
  public Optional<T> update(String key, Function<@Nullable T, ? extends @Nullable T> function) {
    Checks.notNull(function, "function");
    while (true) {
      StoredEntry entry = entry(key);
      T next =
          function.apply(
              entry == null
                  ? null
                  : values.readWhole(values.at(key), entry.value(), entry.damaged()));
      if (compareAndSet(
          key,
          entry == null ? ByteStore.ABSENT : entry.version(),
          next == null ? null : values.write(next),
          entry == null || timeToLive != null ? expiry(timeToLive) : entry.expiresAt())) {
        return Optional.ofNullable(next);
      }
      TypedStorage.checkInterrupt();
    }
  }

  private boolean compareAndSet(String key, long version, byte @Nullable [] value, long expiresAt) {
    boolean set = store().compareAndSet(key, version, value, expiresAt);
    if (set) {
      trim();
    }
    return set;
  }

  @Override
  public boolean remove(String key) {
    return store().remove(Checks.key(key));
  }

  @Override
  public void clear() {
    store().clear();
  }

  @Override
  public long size() {
    return store().size();
  }

  @Override
  public Stream<String> keys(String prefix) {
    return storage.stream(store().keys(Checks.notNull(prefix, "prefix")));
  }

  @Override
  public RewriteReport rewrite(RewriteOptions options) {
    Rewrite rewrite = new Rewrite(options);
    rewrite(rewrite);
    return rewrite.report();
  }

  void rewrite(Rewrite rewrite) {
    Rewrite.Batch<String, StoredEntry> batch = rewrite.batch(done -> store().rewrite(done));
    for (Iterator<String> keys = store().keys(""); keys.hasNext(); ) {
      List<String> page = new ArrayList<>();
      while (page.size() < REWRITE_PAGE && keys.hasNext()) {
        page.add(keys.next());
      }
      store()
          .get(page)
          .forEach(
              (key, old) ->
                  batch.convert(
                      values,
                      values.at(key),
                      old.value(),
                      old.damaged(),
                      bytes ->
                          Map.entry(
                              key, new StoredEntry(bytes, old.version(), old.expiresAt(), false))));
    }
    batch.commit();
  }

  private @Nullable StoredEntry entry(String key) {
    return store().get(List.of(Checks.key(key))).get(key);
  }

  private T read(String key, StoredEntry entry) {
    return values.read(values.at(key), entry.value(), entry.damaged());
  }

  private long expiry(@Nullable Duration time) {
    if (time == null) {
      return Backend.NEVER;
    }
    long now = storage.backend().now();
    long end = now + TimeUnit.MILLISECONDS.convert(time);
    return end < now ? Backend.NEVER : end;
  }

  private void trim() {
    if (maxEntries != Long.MAX_VALUE) {
      store.trim(maxEntries);
    }
  }

  private ByteStore store() {
    storage.checkOpen();
    return store;
  }
}
