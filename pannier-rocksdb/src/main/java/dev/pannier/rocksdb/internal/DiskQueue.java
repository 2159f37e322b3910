package dev.pannier.rocksdb.internal;

import static java.util.Objects.requireNonNull;

import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteQueue;
import dev.pannier.storage.spi.Lease;
import dev.pannier.storage.spi.Pages;
import dev.pannier.storage.spi.Status;
import dev.pannier.storage.spi.StoredItem;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A queue on disk. Its lock is never held while a body is read or the disk is waited for. */
final class DiskQueue implements ByteQueue {
  private static final int PAGE = 256;
  private static final int CLEAR_PAGE = 4096;
  private static final int PAGE_BYTES = 1 << 20;

  private final DiskBackend backend;
  private final Disk disk;
  private final Database database;
  private final Catalog<QueueRows> catalog;
  private final String name;

  private record Claim(QueueRows rows, long id, Status status) {}

  DiskQueue(DiskBackend backend, Disk disk, Catalog<QueueRows> catalog, String name) {
    this.backend = backend;
    this.disk = disk;
    this.database = disk.database;
    this.catalog = catalog;
    this.name = name;
  }

  @Override
  public boolean add(List<byte[]> bodies, long capacity) {
    long now = backend.now();
    try (Commit commit = new Commit(disk)) {
      // Asked twice, so that a producer that must wait does not write files in vain.
      if (!fits(catalog.find(name), bodies.size(), capacity)) {
        return false;
      }
      List<Commit.Staged> staged = commit.stage(bodies);
      if (!catalog.locks.write(commit, name, () -> append(commit, staged, capacity, now))) {
        return false;
      }
      backend.watcher().messageDue(name);
      commit.finish();
      return true;
    }
  }

  private boolean append(Commit commit, List<Commit.Staged> bodies, long capacity, long now) {
    QueueRows rows = catalog.findOrCreate(name);
    if (!fits(rows, bodies.size(), capacity)) {
      return false;
    }
    long id = rows.counters().tail();
    for (Commit.Staged body : bodies) {
      commit.putRow(rows.id(), rows.bodyKey(id), id++, now, body);
    }
    rows.move(commit, 0, bodies.size(), bodies.size());
    return true;
  }

  private static boolean fits(@Nullable QueueRows rows, int more, long capacity) {
    return (rows == null ? 0 : rows.counters().size()) + more <= capacity;
  }

  @Override
  public List<StoredItem> claim(int max, Lease lease) {
    return take(max, lease, true);
  }

  @Override
  public List<StoredItem> reserve(int max, Lease lease) {
    return take(max, lease, false);
  }

  private List<StoredItem> take(int max, Lease lease, boolean stored) {
    while (true) {
      List<Claim> claims;
      try (Commit commit = new Commit(disk)) {
        claims = write(commit, List.of(), rows -> lease(commit, rows, max, lease, stored));
      }
      List<StoredItem> items = new ArrayList<>();
      try {
        for (Claim claim : claims) {
          database.reading(() -> load(claim.rows, claim.id, claim.status)).ifPresent(items::add);
        }
      } catch (RuntimeException | Error failure) {
        giveBack(claims, failure);
        throw failure;
      }
      // Otherwise they were cleared meanwhile, and there may be newer ones.
      if (!items.isEmpty() || claims.isEmpty()) {
        return items;
      }
    }
  }

  private List<Claim> lease(Commit commit, QueueRows rows, int max, Lease lease, boolean stored) {
    List<Claim> claims = new ArrayList<>();
    int fresh = 0;
    for (long id : rows.due(1, max, lease.now())) {
      Status old = rows.statusOfPresent(id);
      Status next = lease.applyTo(old);
      if (stored || !old.isNew()) {
        rows.change(commit, id, old, next);
        fresh += old.isNew() ? 1 : 0;
      } else {
        rows.reserveHead(next);
      }
      claims.add(new Claim(rows, id, next));
    }
    if (fresh > 0) {
      rows.move(commit, fresh, 0, 0);
    }
    return claims;
  }

  private void giveBack(List<Claim> claims, Throwable failure) {
    try {
      change(claims.stream().map(claim -> endOfLease(claim.id, claim.status)).toList());
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  void recover() {
    try (Commit commit = new Commit(disk)) {
      requireNonNull(catalog.find(name)).recover(commit);
      commit.write();
    }
  }

  private static Change endOfLease(long id, Status status) {
    return new Change(id, status.version(), status.withLease(0));
  }

  @Override
  public int change(List<Change> changes) {
    boolean reschedules = changes.stream().anyMatch(change -> change.next() != null);
    return commit(0, reschedules, (commit, rows) -> apply(commit, rows, changes));
  }

  private static int apply(Commit commit, QueueRows rows, List<Change> changes) {
    int count = 0;
    int growth = 0;
    for (Change change : changes) {
      Status old = rows.status(change.id());
      if (old != null && old.version() == change.version()) {
        growth += rows.change(commit, change.id(), old, change.next());
        count++;
      }
    }
    // Even with no growth: the stored head must not stay before a message that has a status.
    if (count > 0) {
      rows.move(commit, 0, 0, growth);
    }
    return count;
  }

  @Override
  public List<StoredItem> peek(int max, long now) {
    while (true) {
      List<Long> due = due(max, now);
      List<StoredItem> items = new ArrayList<>();
      due.forEach(id -> item(id).ifPresent(items::add));
      // A message that was taken meanwhile must not make the queue look shorter than it is.
      if (items.size() == due.size() || due.equals(due(max, now))) {
        return items;
      }
    }
  }

  private List<Long> due(int max, long now) {
    return read(List.of(), rows -> rows.due(max, max, now));
  }

  @Override
  public long nextDue() {
    return read(
        Backend.NEVER,
        rows -> {
          List<Index.Item> first = rows.waiting.first(1, Backend.NEVER);
          return first.isEmpty() ? Backend.NEVER : Keys.number(first.get(0).key(), 0);
        });
  }

  @Override
  public Iterator<StoredItem> items(boolean dead) {
    return new Pages<>(
        last -> read(List.of(), rows -> itemsAfter(rows, dead, last == null ? 0 : last.id())));
  }

  private List<StoredItem> itemsAfter(QueueRows rows, boolean dead, long after) {
    List<StoredItem> page = new ArrayList<>();
    long bytes = 0;
    for (long last = after; page.isEmpty(); ) {
      List<Long> ids = database.numbers(rows.id(), dead ? Keys.DEAD : Keys.BODY, last, PAGE);
      if (ids.isEmpty()) {
        break;
      }
      for (int i = 0; i < ids.size() && bytes < PAGE_BYTES; i++) {
        last = ids.get(i);
        StoredItem item = load(rows, last).orElse(null);
        if (item != null && item.status().dead() == dead) {
          page.add(item);
          bytes += item.body().length;
        }
      }
    }
    return page;
  }

  @Override
  public Optional<StoredItem> item(long id) {
    return read(Optional.empty(), rows -> load(rows, id));
  }

  private Optional<StoredItem> load(QueueRows rows, long id) {
    return load(rows, id, Objects.requireNonNullElse(rows.status(id), Status.NEW));
  }

  private Optional<StoredItem> load(QueueRows rows, long id, Status status) {
    return Optional.ofNullable(disk.load(rows.bodyKey(id), 0))
        .map(body -> new StoredItem(id, body.row().time(), status, body.value(), body.damaged()));
  }

  @Override
  public int rewrite(Map<Long, byte[]> bodies) {
    try (Commit commit = new Commit(disk)) {
      Iterator<Commit.Staged> staged = commit.stage(bodies.values()).iterator();
      int count =
          write(
              commit,
              0,
              rows -> {
                int replaced = 0;
                for (long id : bodies.keySet()) {
                  Commit.Staged body = staged.next();
                  Row old = database.head(rows.bodyKey(id));
                  if (old != null) {
                    commit.replaceValue(rows.id(), rows.bodyKey(id), old, body);
                    replaced++;
                  }
                }
                return replaced;
              });
      commit.finish();
      return count;
    }
  }

  @Override
  public long size() {
    return read(0L, rows -> rows.counters().size());
  }

  @Override
  public void clear() {
    boolean hasDead = !commit(true, false, (commit, rows) -> discardUnlessDead(commit, rows));
    if (hasDead) {
      // They lie between the others, so no range deletion will do.
      long end = read(0L, rows -> rows.counters().tail());
      for (long last = 0; last < end; ) {
        long after = last;
        last = commit(end, false, (commit, rows) -> removePage(commit, rows, after, end));
      }
    }
  }

  boolean drop() {
    return commit(false, false, (commit, rows) -> discard(commit, rows, false));
  }

  private boolean discardUnlessDead(Commit commit, QueueRows rows) {
    return database.numbers(rows.id(), Keys.DEAD, 0, 1).isEmpty() && discard(commit, rows, true);
  }

  private boolean discard(Commit commit, QueueRows rows, boolean keepName) {
    backend.retireIdsBelow(rows.counters().tail());
    return catalog.discard(commit, name, keepName);
  }

  /** Removes some of the messages between two ids, and returns the last id that it has passed. */
  private long removePage(Commit commit, QueueRows rows, long after, long end) {
    List<Long> ids = database.numbers(rows.id(), Keys.BODY, after, CLEAR_PAGE);
    ids.removeIf(id -> id >= end);
    int fresh = 0;
    int growth = 0;
    for (long id : ids) {
      Status status = rows.statusOfPresent(id);
      fresh += status.isNew() ? 1 : 0;
      growth += status.dead() ? 0 : rows.change(commit, id, status, null);
    }
    rows.move(commit, fresh, 0, growth);
    return ids.isEmpty() ? end : ids.get(ids.size() - 1);
  }

  /** Makes a durable change that may shrink the queue, and may give a message a new due time. */
  private <R> R commit(R ifDropped, boolean reschedules, BiFunction<Commit, QueueRows, R> change) {
    try (Commit commit = new Commit(disk)) {
      R result = write(commit, ifDropped, rows -> change.apply(commit, rows));
      if (reschedules) {
        backend.watcher().messageDue(name);
      }
      backend.watcher().roomFreed(name);
      commit.finish();
      return result;
    }
  }

  private <R> R read(R ifDropped, Function<QueueRows, R> action) {
    return database.reading(() -> catalog.with(name, ifDropped, action));
  }

  private <R> R write(Commit commit, R ifDropped, Function<QueueRows, R> change) {
    return catalog.locks.write(commit, name, () -> catalog.with(name, ifDropped, change));
  }
}
