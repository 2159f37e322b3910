package dev.pannier.storage.internal.memory;

import dev.pannier.storage.StorageClosedException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Containers by name, each used by one thread at a time. */
final class Shelf<C> {
  private final ConcurrentMap<String, C> containers = new ConcurrentHashMap<>();
  private final Supplier<C> empty;
  private volatile boolean closed;

  Shelf(Supplier<C> empty) {
    this.empty = empty;
  }

  /** Runs an action on the container, or on an empty one that is not kept. */
  <R> R read(String name, Function<C, R> action) {
    C container = containers.get(name);
    return use(container == null ? empty.get() : container, action);
  }

  /** Runs an action on the container, which is created if need be. */
  <R> R write(String name, Function<C, R> action) {
    return use(containers.computeIfAbsent(name, unused -> empty.get()), action);
  }

  private <R> R use(C container, Function<C, R> action) {
    if (closed) {
      throw new StorageClosedException();
    }
    synchronized (container) {
      return action.apply(container);
    }
  }

  Set<String> names() {
    return Set.copyOf(containers.keySet());
  }

  boolean drop(String name) {
    return containers.remove(name) != null;
  }

  void close() {
    closed = true;
    containers.clear();
  }
}
