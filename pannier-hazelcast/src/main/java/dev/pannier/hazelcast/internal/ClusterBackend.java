package dev.pannier.hazelcast.internal;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.LifecycleEvent;
import dev.pannier.hazelcast.internal.queue.ClusterQueue;
import dev.pannier.hazelcast.internal.queue.QueueEvents;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.hazelcast.internal.store.Ages;
import dev.pannier.hazelcast.internal.store.Catalog;
import dev.pannier.hazelcast.internal.store.ClusterStore;
import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteQueue;
import dev.pannier.storage.spi.ByteStore;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Keeps stores and queues in a cluster's maps. */
public final class ClusterBackend implements Backend {
  private static final long SWEEP_PERIOD_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Cluster cluster;
  private final InstantSource clock;
  private final Duration leaseTime;
  private final Ages ages = new Ages();
  private final Catalog catalog;
  private final QueueEvents events;
  private final Set<String> openQueues = ConcurrentHashMap.newKeySet();
  private final UUID lifecycleListener;
  private long lastSweep = System.nanoTime();

  public ClusterBackend(HazelcastInstance instance, InstantSource clock, Duration leaseTime) {
    this.cluster = new Cluster(instance);
    this.clock = clock;
    this.leaseTime = leaseTime;
    MapSettings.install(cluster);
    this.catalog = new Catalog(cluster);
    this.events = new QueueEvents(cluster, openQueues);
    this.lifecycleListener =
        cluster.call(() -> instance.getLifecycleService().addLifecycleListener(this::onChange));
  }

  /** The cluster that a client finds next may be a new one, which has none of this. */
  private void onChange(LifecycleEvent event) {
    if (event.getState() == LifecycleEvent.LifecycleState.CLIENT_DISCONNECTED) {
      cluster.prepareWith(
          () -> {
            MapSettings.add(cluster.instance());
            catalog.restore();
          });
    }
    events.unsettle(); // Only now, since those whom it wakes make calls.
  }

  @Override
  public ByteStore store(String name) {
    if (!catalog.wasOpened(name)) {
      MapSettings.check(cluster, List.of(Names.map(Names.STORE, name)));
    }
    catalog.add(name);
    return new ClusterStore(cluster, name, clock, ages, catalog);
  }

  @Override
  public ByteQueue queue(String name) {
    events.subscribe();
    ClusterQueue queue = new ClusterQueue(cluster, name, clock);
    queue.create();
    openQueues.add(name);
    return queue;
  }

  @Override
  public Set<String> storeNames() {
    return catalog.names();
  }

  @Override
  public Set<String> queueNames() {
    return ClusterQueue.names(cluster);
  }

  @Override
  public boolean dropStore(String name) {
    return catalog.drop(name);
  }

  @Override
  public boolean dropQueue(String name) {
    return queueNames().contains(name) && new ClusterQueue(cluster, name, clock).drop();
  }

  @Override
  public void watch(Watcher watcher) {
    events.tell(watcher);
  }

  @Override
  public long now() {
    return clock.millis();
  }

  @Override
  public Optional<Duration> leaseTime() {
    return Optional.of(leaseTime);
  }

  /** Hazelcast itself removes expired entries. */
  @Override
  public void maintain() {
    events.tick();
    if (!openQueues.isEmpty() && System.nanoTime() - lastSweep > SWEEP_PERIOD_NANOS) {
      lastSweep = System.nanoTime();
      events.wakeAll(); // An overloaded member drops events.
      ClusterQueue.sweep(cluster, openQueues, System.currentTimeMillis());
    }
  }

  @Override
  public void close() {
    cluster.close();
    events.close();
    cluster.release(
        () -> cluster.instance().getLifecycleService().removeLifecycleListener(lifecycleListener));
  }
}
