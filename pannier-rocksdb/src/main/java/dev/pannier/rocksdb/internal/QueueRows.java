package dev.pannier.rocksdb.internal;

import static java.util.Objects.requireNonNull;

import dev.pannier.storage.spi.Status;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * One queue's rows. New messages have the ids from {@code head} to {@code tail} without a gap, so
 * the next one is found by a point lookup, however many tombstones lie before it. Changes need the
 * queue's lock.
 *
 * <p>A poll reserves a new message in memory alone, which saves it a write. Whenever the head is
 * stored, so is the first reserved id, and opening finds again what lies between the two.
 */
final class QueueRows implements Catalog.Owner {
  final Index waiting;

  private final Database database;
  private final long id;
  private final NavigableMap<Long, Status> reserved = new ConcurrentSkipListMap<>();
  private final long firstReservedAtOpening;
  private volatile Counters counters;

  /** The first new message's id, the id after the last one, and the queue's size. */
  record Counters(long head, long tail, long size) {}

  QueueRows(Database database, long id, long firstMessage) {
    this.database = database;
    this.id = id;
    this.waiting = new Index(database, id, Keys.WAITING);
    byte[] stored = database.get(Keys.of(id, Keys.COUNTERS));
    ByteBuffer in =
        ByteBuffer.wrap(
            stored != null ? stored : Keys.value(firstMessage, firstMessage, 0, firstMessage));
    counters = new Counters(in.getLong(), in.getLong(), in.getLong());
    firstReservedAtOpening = in.getLong();
  }

  @Override
  public long id() {
    return id;
  }

  Counters counters() {
    return counters;
  }

  /** Moves the counters by these amounts, once in a commit. */
  void move(Commit commit, long head, long tail, long size) {
    Counters old = counters;
    Counters next = new Counters(old.head + head, old.tail + tail, old.size + size);
    long firstReserved = reserved.isEmpty() ? next.head : reserved.firstKey();
    commit.put(
        Keys.of(id, Keys.COUNTERS), Keys.value(next.head, next.tail, next.size, firstReserved));
    commit.afterWrite(() -> counters = next);
  }

  void reserveHead(Status status) {
    Counters old = counters;
    reserved.put(old.head, status);
    counters = new Counters(old.head + 1, old.tail, old.size);
  }

  /** Ends what the directory's last process held. A lease keeps its attempt and its back-off. */
  void recover(Commit commit) {
    for (long message : database.numbers(id, Keys.LEASED, 0, Integer.MAX_VALUE)) {
      Status status = statusOfPresent(message);
      change(commit, message, status, status.withLease(0));
    }
    for (long message = firstReservedAtOpening; message < counters.head; message++) {
      if (status(message) == null && database.contains(bodyKey(message))) {
        change(commit, message, Status.NEW, new Status(1, 0, 0, 0, false, ""));
      }
    }
  }

  byte[] bodyKey(long message) {
    return Keys.of(id, Keys.BODY, message);
  }

  /** Returns the status of a message that has been claimed and is still there. */
  @Nullable Status status(long message) {
    Status held = reserved.get(message);
    if (held != null) {
      return held;
    }
    byte[] stored = database.get(Keys.of(id, Keys.STATUS, message));
    return stored == null ? null : Status.fromBytes(stored);
  }

  Status statusOfPresent(long message) {
    return message < counters.head ? requireNonNull(status(message)) : Status.NEW;
  }

  /** Returns the ids of the first messages in delivery order. */
  List<Long> due(int maxTried, int max, long now) {
    List<Long> due = new ArrayList<>();
    waiting.first(maxTried, now).forEach(item -> due.add(Keys.lastNumber(item.key())));
    int limit = due.size() == maxTried ? maxTried : max;
    Counters present = counters;
    for (long next = present.head; next < present.tail && due.size() < limit; next++) {
      due.add(next);
    }
    return due;
  }

  /** Changes a message's status, or removes the message, and returns the change in size. */
  int change(Commit commit, long message, Status old, @Nullable Status next) {
    boolean hasStatusRow = !old.isNew() && !reserved.containsKey(message);
    if (hasStatusRow) {
      commit.deleteOnce(placeOf(message, old));
    } else if (!old.isNew()) {
      commit.afterWrite(() -> reserved.remove(message));
    }
    if (next == null) {
      if (hasStatusRow) {
        commit.delete(Keys.of(id, Keys.STATUS, message));
      }
      commit.deleteRow(id, bodyKey(message));
    } else {
      commit.put(Keys.of(id, Keys.STATUS, message), next.toBytes());
      if (next.dead() || next.leasedUntil() != 0) {
        commit.put(placeOf(message, next), Keys.EMPTY);
      } else {
        waiting.put(commit, placeOf(message, next), Keys.EMPTY);
      }
    }
    return (next == null || next.dead() ? 0 : 1) - (old.dead() ? 0 : 1);
  }

  private byte[] placeOf(long message, Status status) {
    if (status.dead()) {
      return Keys.of(id, Keys.DEAD, message);
    }
    return status.leasedUntil() != 0
        ? Keys.of(id, Keys.LEASED, message)
        : Keys.of(id, Keys.WAITING, status.dueAt(), message);
  }
}
