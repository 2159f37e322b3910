package dev.pannier.storage.internal.memory;

import static java.util.Objects.requireNonNull;

import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteQueue;
import dev.pannier.storage.spi.ByteStore;
import java.time.InstantSource;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Keeps stores and queues on the heap, each behind its own monitor. */
public final class MemoryBackend implements Backend {
  /** The source of versions and ids, so that a dropped name never sees one again. */
  final AtomicLong sequence = new AtomicLong();

  final Shelf<MemoryStore.Entries> stores = new Shelf<>(MemoryStore.Entries::new);
  final Shelf<MemoryQueue.Messages> queues = new Shelf<>(MemoryQueue.Messages::new);

  private final InstantSource clock;
  private volatile @Nullable Watcher watcher;

  public MemoryBackend(InstantSource clock) {
    this.clock = clock;
  }

  @Override
  public ByteStore store(String name) {
    stores.write(name, entries -> true);
    return new MemoryStore(this, name);
  }

  @Override
  public ByteQueue queue(String name) {
    queues.write(name, messages -> true);
    return new MemoryQueue(this, name);
  }

  @Override
  public Set<String> storeNames() {
    return stores.names();
  }

  @Override
  public Set<String> queueNames() {
    return queues.names();
  }

  @Override
  public boolean dropStore(String name) {
    return stores.drop(name);
  }

  @Override
  public boolean dropQueue(String name) {
    boolean dropped = queues.drop(name);
    watcher().roomFreed(name);
    return dropped;
  }

  @Override
  public void watch(Watcher watcher) {
    this.watcher = watcher;
  }

  Watcher watcher() {
    return requireNonNull(watcher);
  }

  @Override
  public long now() {
    return clock.millis();
  }

  @Override
  public void maintain() {
    stores.names().forEach(name -> new MemoryStore(this, name).size());
  }

  @Override
  public void close() {
    stores.close();
    queues.close();
  }
}
