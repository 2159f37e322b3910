package dev.pannier.storage.spi;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Messages of bytes, each with a {@link Status}. Every method that changes the queue is atomic.
 *
 * <p>Messages that are not dead stand in <em>delivery order</em>: first those that have been
 * claimed before and are {@linkplain Status#dueAt() due}, by due time and then id; then the
 * {@linkplain Status#isNew() new} ones, by id.
 */
public interface ByteQueue {

  /** A new status for a message that has the given status version, or its removal if null. */
  record Change(long id, long version, @Nullable Status next) {}

  /** Adds all the messages if the {@link #size()} is then at most {@code capacity}, else none. */
  boolean add(List<byte[]> bodies, long capacity);

  /**
   * {@linkplain Lease#applyTo Leases} the first messages in delivery order, and returns them with
   * their new status. That is one message if it has been claimed before, so that a bad one cannot
   * spoil a second batch; otherwise up to {@code max}.
   *
   * <p>The change must survive the death of the calling process. It need not survive a power cut.
   */
  List<StoredItem> claim(int max, Lease lease);

  /**
   * Like {@link #claim}, for a caller that will remove the message before anybody acts on it. If
   * the process dies first, the claim may be forgotten.
   */
  default List<StoredItem> reserve(int max, Lease lease) {
    return claim(max, lease);
  }

  /** Makes those changes whose message is there with that version, and returns their number. */
  int change(List<Change> changes);

  /** Returns up to {@code max} messages in delivery order, and changes nothing. */
  List<StoredItem> peek(int max, long now);

  /**
   * Returns the earliest due time of the messages that have been claimed before and are not dead,
   * or {@link Backend#NEVER}. A consumer that found nothing sleeps until then, or until the {@link
   * Backend.Watcher} is told.
   */
  long nextDue();

  /**
   * Returns the dead letters, or else all other messages, by id, fetched a few at a time. One that
   * is among them throughout is returned once. The iterator may be abandoned.
   */
  Iterator<StoredItem> items(boolean dead);

  /** Returns the message with this id, dead or not. */
  Optional<StoredItem> item(long id);

  /** Gives messages, by id, other bytes for the same value. Returns how many were still there. */
  int rewrite(Map<Long, byte[]> bodies);

  /** Returns the number of messages that are not dead, leased ones included. */
  long size();

  /** Removes every message that is not dead. */
  void clear();
}
