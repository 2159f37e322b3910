package dev.pannier.storage.spi;

import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * A place that keeps named stores and queues of bytes. {@link Storage#on} adds the rest: objects,
 * waiting, retries, dead letters and rewriting.
 *
 * <p>All threads share a backend. No method runs the application's code, and no lock or transaction
 * lasts from one call to the next. A change has one commit point, and is as durable as the backend
 * promises by the time its call returns. An interrupt neither fails a call nor is cleared by it.
 *
 * <p>Failures are {@link StorageException}s. Arguments have been checked, bulk calls are never
 * empty, and neither side changes an array after passing it. Times are milliseconds since the
 * epoch.
 *
 * <p>The artifact {@code pannier-storage-testkit} has the tests that a backend must pass.
 */
public interface Backend extends AutoCloseable {

  /** A time that never comes. */
  long NEVER = Long.MAX_VALUE;

  /** Hears what waiting threads wait for. It may be told too often, and it returns at once. */
  interface Watcher {
    /** A message was added to the queue, or was given a new due time, by any process. */
    void messageDue(String queue);

    /** The queue's size fell, through any process. */
    void roomFreed(String queue);
  }

  /**
   * Returns the store of this name, and creates it unless the backend is read-only. The result
   * stands for the name: after a drop it is empty, and its next write creates the store again.
   */
  ByteStore store(String name);

  /** Like {@link #store}, for a queue. Stores and queues do not share their names. */
  ByteQueue queue(String name);

  /** Returns the names of the stores, in any order. */
  Set<String> storeNames();

  /** Returns the names of the queues, in any order. */
  Set<String> queueNames();

  /** Removes a store with its entries, and returns whether there was one. */
  boolean dropStore(String name);

  /** Removes a queue with its messages and dead letters, and returns whether there was one. */
  boolean dropQueue(String name);

  /**
   * Sets the watcher of every queue that {@link #queue} will return. It is called once, before any
   * other method. If events may have been lost, as on a reconnection, report both for each queue.
   */
  void watch(Watcher watcher);

  /** Returns the time by which entries expire and messages fall due. */
  long now();

  /**
   * Returns how long a lease lasts unless it is renewed, which the layer above does three times in
   * each such period. A backend that one process owns returns nothing: its leases run until {@link
   * #NEVER}, and it ends those that it finds when it opens.
   */
  default Optional<Duration> leaseTime() {
    return Optional.empty();
  }

  /**
   * Frees the space of expired entries. A background thread calls this about once a second. A
   * backend that can no longer be changed throws, which wakes the threads that wait for a queue.
   */
  default void maintain() {}

  /** Releases the backend. A call that is under way finishes or throws; none may crash or hang. */
  @Override
  void close();
}
