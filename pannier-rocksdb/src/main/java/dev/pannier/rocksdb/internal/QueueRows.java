package dev.pannier.rocksdb.internal;

import static java.util.Objects.requireNonNull;

import dev.pannier.storage.spi.Status;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One queue's rows. New messages have the ids from {@code head} to {@code tail} without a gap, so
 * the next one is found by a point lookup, however many tombstones lie before it. Changes need the
 * queue's lock.
 */
final class QueueRows implements Catalog.Owner {
  final Index waiting;

  private final Database database;
  private final long id;
  private volatile Counters counters;

  /** The first new message's id, the id after the last one, and the queue's size. */
  record Counters(long head, long tail, long size) {}

  QueueRows(Database database, long id, long firstMessage) {
    this.database = database;
    this.id = id;
    this.waiting = new Index(database, id, Keys.WAITING);
    byte[] stored = database.get(Keys.of(id, Keys.COUNTERS));
    ByteBuffer in =
        ByteBuffer.wrap(stored != null ? stored : Keys.value(firstMessage, firstMessage, 0));
    counters = new Counters(in.getLong(), in.getLong(), in.getLong());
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
    commit.put(Keys.of(id, Keys.COUNTERS), Keys.value(next.head, next.tail, next.size));
    commit.afterWrite(() -> counters = next);
  }

  byte[] bodyKey(long message) {
    return Keys.of(id, Keys.BODY, message);
  }

  /** Returns the status of a message that has been claimed and is still there. */
  @Nullable Status status(long message) {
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
    if (!old.isNew()) {
      commit.deleteOnce(placeOf(message, old));
    }
    if (next == null) {
      commit.delete(Keys.of(id, Keys.STATUS, message));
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
