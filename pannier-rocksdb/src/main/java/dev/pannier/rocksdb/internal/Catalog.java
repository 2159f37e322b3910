package dev.pannier.rocksdb.internal;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The stores, or the queues, by name. Clearing gives a name a new owner id, so that nothing ever
 * reads through what was deleted.
 *
 * @param <S> what is kept in memory about one of them
 */
final class Catalog<S extends Catalog.Owner> {
  final Stripes locks = new Stripes();

  private final Disk disk;
  private final char kind;
  private final LongFunction<S> load;
  private final ConcurrentMap<String, S> byName = new ConcurrentHashMap<>();

  interface Owner {
    long id();
  }

  Catalog(Disk disk, char kind, LongFunction<S> load) {
    this.disk = disk;
    this.kind = kind;
    this.load = load;
    byte[] prefix = Keys.of(Keys.SHARED, kind);
    disk.database.scan(
        prefix,
        Keys.endOf(prefix),
        at -> {
          byName.put(Keys.text(at.key()), owner(at.value()));
          return true;
        });
  }

  Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  @Nullable S find(String name) {
    // A reader's view moves on when it must catch up, so it can keep nothing.
    return disk.database.isReadOnly() ? disk.database.reading(() -> read(name)) : byName.get(name);
  }

  private @Nullable S read(String name) {
    byte[] id = disk.database.get(key(name));
    return id == null ? null : owner(id);
  }

  private S owner(byte[] id) {
    return load.apply(ByteBuffer.wrap(id).getLong());
  }

  <R> R with(String name, R ifAbsent, Function<S, R> action) {
    S found = find(name);
    return found == null ? ifAbsent : action.apply(found);
  }

  /** Creates the name now, if it is new and can be. */
  void register(String name) {
    if (disk.database.isWritable() && find(name) == null) {
      try (Commit commit = new Commit(disk)) {
        locks.write(commit, name, () -> findOrCreate(name));
      }
    }
  }

  /** The caller holds one of the locks, so the result is not discarded before it lets go. */
  S findOrCreate(String name) {
    return byName.computeIfAbsent(
        name,
        unused -> {
          S created = load.apply(disk.sequence.next());
          disk.database.put(key(name), Keys.value(created.id()));
          return created;
        });
  }

  /** Deletes all that a name holds. The caller holds every lock that a writer to it could take. */
  boolean discard(Commit commit, String name, boolean keepName) {
    S old = find(name);
    if (old == null) {
      return false;
    }
    commit.deleteAllOf(old.id());
    if (keepName) {
      S next = load.apply(disk.sequence.next());
      commit.put(key(name), Keys.value(next.id()));
      commit.afterWrite(() -> byName.put(name, next));
    } else {
      commit.delete(key(name));
      commit.afterWrite(() -> byName.remove(name));
    }
    return true;
  }

  private byte[] key(String name) {
    return Keys.of(Keys.SHARED, kind, name);
  }
}
