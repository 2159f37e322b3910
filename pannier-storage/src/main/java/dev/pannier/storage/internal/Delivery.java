package dev.pannier.storage.internal;

import dev.pannier.DamagedDataException;
import dev.pannier.storage.Location;
import dev.pannier.storage.UnreadableValueException;
import dev.pannier.storage.spi.ByteQueue;
import dev.pannier.storage.spi.ByteQueue.Change;
import dev.pannier.storage.spi.Lease;
import dev.pannier.storage.spi.Status;
import dev.pannier.storage.spi.StoredItem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One claim of messages, from the lease until each is removed, rescheduled or dead. */
final class Delivery implements AutoCloseable {
  private static final int MAX_ERROR_LENGTH = 1000;
  private static final String ABANDONED =
      "The last attempt did not end: its process died, or its storage was closed";

  private final Engine engine;
  private final String name;
  private final ByteQueue queue;
  private final Lease lease;
  private final int maxAttempts;
  private final Thread thread = Thread.currentThread();

  /** Replaced and never changed, since the thread that renews leases reads it. */
  private volatile List<StoredItem> held;

  Delivery(
      Engine engine,
      String name,
      ByteQueue queue,
      Lease lease,
      int maxAttempts,
      List<StoredItem> claimed) {
    this.engine = engine;
    this.name = name;
    this.queue = queue;
    this.lease = lease;
    this.maxAttempts = maxAttempts;
    this.held = claimed;
    engine.begin(this);
  }

  /** Returns the values of the messages that can be read, and settles the others. */
  <T> List<T> read(Values<T> values) {
    List<T> read = new ArrayList<>();
    List<StoredItem> readable = new ArrayList<>();
    for (StoredItem item : held) {
      int earlier = item.status().attempts() - 1;
      // The first attempt may have been part of a batch, so it is never held against a message.
      if (earlier >= Math.max(maxAttempts, 2)) {
        bury(item, earlier, ABANDONED);
        continue;
      }
      try {
        read.add(values.read(values.at(item.id()), item.body(), item.damaged()));
        readable.add(item);
      } catch (UnreadableValueException e) {
        if (e.reason() instanceof DamagedDataException) {
          bury(item, item.status().attempts(), describe(e.reason()));
        } else {
          fail(List.of(item), e.reason());
        }
      }
    }
    held = readable;
    return read;
  }

  /** Removes the messages. Returns false if they were cleared or their lease was lost. */
  boolean complete() {
    return change(held, status -> null) > 0;
  }

  /** Records that the attempt ended with {@code failure}, which gains any failure to do so. */
  void fail(Throwable failure) {
    try {
      fail(held, failure);
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  private void fail(List<StoredItem> items, Throwable failure) {
    if (items.isEmpty()) {
      return;
    }
    String error = describe(failure);
    // Only new messages come in batches, so all have had the same number of attempts.
    int attempts = items.get(0).status().attempts();
    if (items.size() == 1 && attempts >= maxAttempts) {
      bury(items.get(0), attempts, error);
      return;
    }
    Duration delay = Duration.ofMillis(lease.delayAfter(attempts));
    long retryAt = engine.backend.now() + delay.toMillis();
    if (change(items, old -> new Status(old.version() + 1, attempts, retryAt, 0, false, error))
        > 0) {
      for (StoredItem item : items) {
        engine.listeners.tell(to -> to.retryScheduled(at(item), attempts, delay, failure));
      }
    }
  }

  private void bury(StoredItem item, int attempts, String error) {
    long now = engine.backend.now();
    if (change(List.of(item), old -> new Status(old.version() + 1, attempts, now, 0, true, error))
        > 0) {
      engine.listeners.tell(to -> to.deadLettered(at(item), attempts, error));
    }
  }

  /** Keeps the version, so that a renewal and the end of the attempt may come in either order. */
  void renew(long until) {
    change(held, status -> status.withLease(until));
  }

  private int change(List<StoredItem> items, Function<Status, @Nullable Status> next) {
    List<Change> changes = new ArrayList<>(items.size());
    for (StoredItem item : items) {
      changes.add(new Change(item.id(), item.status().version(), next.apply(item.status())));
    }
    return changes.isEmpty() ? 0 : queue.change(changes);
  }

  boolean isOnThisThread(String queueName) {
    return thread.equals(Thread.currentThread()) && name.equals(queueName);
  }

  private Location at(StoredItem item) {
    return new Location(Location.Kind.QUEUE, name, Long.toString(item.id()));
  }

  private static String describe(Throwable failure) {
    String text;
    try {
      text = "" + failure;
    } catch (RuntimeException e) {
      text = failure.getClass().getName();
    }
    return text.substring(0, Math.min(text.length(), MAX_ERROR_LENGTH));
  }

  @Override
  public void close() {
    engine.end(this);
  }
}
