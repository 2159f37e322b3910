package dev.pannier.storage;

import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import dev.pannier.storage.internal.Checks;
import dev.pannier.storage.internal.TypedStorage;
import dev.pannier.storage.internal.memory.MemoryBackend;
import dev.pannier.storage.spi.Backend;
import java.util.List;

/**
 * Named stores and queues of objects, in one place: the heap, a directory or a cluster.
 *
 * <pre>{@code
 * try (Storage storage = DiskStorage.open(directory, serializer)) {
 *   ObjectStore<Order> orders = storage.store("orders", Order.class);
 *   orders.put("o-1", order);
 *
 *   ObjectQueue<Order> jobs = storage.queue("jobs", Order.class);
 *   jobs.put(order);
 *   jobs.receive(Duration.ofSeconds(1), job -> ship(job));
 * }
 * }</pre>
 *
 * <p>A storage, its stores and its queues may be shared by all threads. Serializers, handlers and
 * listeners run on the caller's thread, outside every lock. A name is any text of 1 to 255
 * characters that is not blank, and is compared exactly. A null or otherwise invalid argument is an
 * {@link IllegalArgumentException}, a value that cannot be written or read is a {@link
 * SerializationException}, and any other failure is a {@link StorageException}.
 */
public interface Storage extends AutoCloseable {

  /** Returns a storage that keeps serialized values on the heap, until it is closed. */
  static Storage inMemory(ObjectSerializer serializer) {
    return inMemory(serializer, StorageOptions.defaults());
  }

  /** Like {@link #inMemory(ObjectSerializer)}, with a clock or a listener. */
  static Storage inMemory(ObjectSerializer serializer, StorageOptions options) {
    return on(new MemoryBackend(Checks.notNull(options, "options").clock()), serializer, options);
  }

  /**
   * Returns a storage over a backend, which it will close. For the authors of backends: time comes
   * from the backend, so give the options' clock to that.
   */
  static Storage on(Backend backend, ObjectSerializer serializer, StorageOptions options) {
    return TypedStorage.open(backend, serializer, options);
  }

  /** Returns the store of this name, and creates it if there is none. */
  default <T> ObjectStore<T> store(String name, Class<T> type) {
    return store(name, type, StoreOptions.defaults());
  }

  /**
   * Like {@link #store(String, Class)}, with options. They are not stored: they govern the calls
   * made through the returned object.
   */
  <T> ObjectStore<T> store(String name, Class<T> type, StoreOptions options);

  /** Returns the queue of this name, and creates it if there is none. */
  default <T> ObjectQueue<T> queue(String name, Class<T> type) {
    return queue(name, type, QueueOptions.defaults());
  }

  /**
   * Like {@link #queue(String, Class)}, with options. They are not stored: they govern the calls
   * made through the returned object.
   */
  <T> ObjectQueue<T> queue(String name, Class<T> type, QueueOptions options);

  /** Returns the names of the stores, sorted. */
  List<String> storeNames();

  /** Returns the names of the queues, sorted. */
  List<String> queueNames();

  /**
   * Removes a store with its entries, and returns whether there was one. An {@link ObjectStore} of
   * that name stays usable, and its next write creates the store again.
   */
  boolean dropStore(String name);

  /** Like {@link #dropStore}, for a queue with its messages and its dead letters. */
  boolean dropQueue(String name);

  /**
   * Returns a view of the same stores and queues for an application with its own serializer. This
   * storage keeps no reference to the view, so the application's class loader can be collected.
   * Closing the view ends only the calls made through it.
   */
  Storage withSerializer(ObjectSerializer serializer);

  /**
   * {@linkplain ObjectStore#rewrite Rewrites} every store and queue with this storage's serializer.
   * If some have serializers of their own, or readers that do not know the new format, rewrite the
   * others one by one instead.
   */
  RewriteReport rewrite(RewriteOptions options);

  /**
   * Closes the storage and its views. Waiting and later calls throw {@link StorageClosedException}.
   * A handler that is running is not waited for, and its message will be delivered again. Closing
   * twice does nothing.
   */
  @Override
  void close();
}
