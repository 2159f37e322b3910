package dev.pannier.storage.internal;

import dev.pannier.ObjectSerializer;
import dev.pannier.storage.Location;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.RewriteOptions;
import dev.pannier.storage.RewriteReport;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageClosedException;
import dev.pannier.storage.StorageInterruptedException;
import dev.pannier.storage.StorageOptions;
import dev.pannier.storage.StoreOptions;
import dev.pannier.storage.spi.Backend;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A serializer's view of an {@link Engine}. The first view owns the engine. */
public final class TypedStorage implements Storage {
  final Engine engine;

  private final ObjectSerializer serializer;
  private final @Nullable TypedStorage owner;
  private final AtomicBoolean closed = new AtomicBoolean();

  private TypedStorage(Engine engine, ObjectSerializer serializer, @Nullable TypedStorage owner) {
    this.engine = engine;
    this.serializer = serializer;
    this.owner = owner;
  }

  public static Storage open(Backend backend, ObjectSerializer serializer, StorageOptions options) {
    Checks.notNull(backend, "backend");
    try {
      Checks.notNull(serializer, "serializer");
      Engine engine = new Engine(backend, Checks.notNull(options, "options").listener());
      return new TypedStorage(engine, serializer, null);
    } catch (RuntimeException e) {
      backend.close();
      throw e;
    }
  }

  @Override
  public <T> TypedStore<T> store(String name, Class<T> type, StoreOptions options) {
    Values<T> values =
        values(Location.Kind.STORE, name, type, Checks.notNull(options, "options").serializer());
    return new TypedStore<>(this, name, backend().store(name), values, options);
  }

  @Override
  public <T> TypedQueue<T> queue(String name, Class<T> type, QueueOptions options) {
    Values<T> values =
        values(Location.Kind.QUEUE, name, type, Checks.notNull(options, "options").serializer());
    return new TypedQueue<>(this, name, backend().queue(name), values, options);
  }

  private <T> Values<T> values(
      Location.Kind kind, String name, Class<T> type, Optional<ObjectSerializer> own) {
    return new Values<>(kind, Checks.name(name), type, own.orElse(serializer), engine.listeners);
  }

  @Override
  public List<String> storeNames() {
    return backend().storeNames().stream().sorted().toList();
  }

  @Override
  public List<String> queueNames() {
    return backend().queueNames().stream().sorted().toList();
  }

  @Override
  public boolean dropStore(String name) {
    return backend().dropStore(Checks.name(name));
  }

  @Override
  public boolean dropQueue(String name) {
    return backend().dropQueue(Checks.name(name));
  }

  @Override
  public Storage withSerializer(ObjectSerializer other) {
    checkOpen();
    return new TypedStorage(
        engine, Checks.notNull(other, "serializer"), owner == null ? this : owner);
  }

  @Override
  public RewriteReport rewrite(RewriteOptions options) {
    Rewrite rewrite = new Rewrite(options);
    for (String name : storeNames()) {
      store(name, Object.class, StoreOptions.defaults()).rewrite(rewrite);
    }
    for (String name : queueNames()) {
      queue(name, Object.class, QueueOptions.defaults()).rewrite(rewrite);
    }
    return rewrite.report();
  }

  /** Synchronized, so that no caller returns while another still holds the backend open. */
  @Override
  public synchronized void close() {
    if (!closed.getAndSet(true)) {
      engine.wakeEverybody();
      if (owner == null) {
        engine.close();
      }
    }
  }

  Backend backend() {
    checkOpen();
    return engine.backend;
  }

  void checkOpen() {
    if (closed.get() || (owner != null && owner.closed.get())) {
      throw new StorageClosedException();
    }
  }

  /** Returns a lazy stream that fails once this view is closed. */
  <E> Stream<E> stream(Iterator<E> source) {
    Spliterator<E> checked =
        new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super E> action) {
            checkOpen();
            if (!source.hasNext()) {
              return false;
            }
            action.accept(source.next());
            return true;
          }
        };
    return StreamSupport.stream(checked, false);
  }

  static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new StorageInterruptedException();
    }
  }
}
