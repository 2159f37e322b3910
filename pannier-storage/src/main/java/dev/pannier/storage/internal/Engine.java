package dev.pannier.storage.internal;

import dev.pannier.storage.StorageListener;
import dev.pannier.storage.spi.Backend;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all views of one storage share. It refers to no serializer and no class of a value. */
final class Engine implements Backend.Watcher {
  private static final Duration MAINTENANCE_PERIOD = Duration.ofSeconds(1);

  final Backend backend;
  final Listeners listeners;
  final Signals consumers = new Signals();
  final Signals producers = new Signals();

  private final Set<Delivery> deliveries = ConcurrentHashMap.newKeySet();
  private final @Nullable Duration leaseTime;
  private final List<Ticker> tickers = new ArrayList<>();

  Engine(Backend backend, StorageListener listener) {
    this.backend = backend;
    this.listeners = new Listeners(listener);
    backend.watch(this);
    leaseTime = backend.leaseTime().orElse(null);
    tickers.add(new Ticker("pannier-maintenance", MAINTENANCE_PERIOD, this::maintain));
    if (leaseTime != null) {
      tickers.add(new Ticker("pannier-leases", leaseTime.dividedBy(3), this::renewLeases));
    }
  }

  @Override
  public void messageDue(String queue) {
    consumers.wake(queue, false);
  }

  /** Wakes all, since the room may be too small for one producer and enough for another. */
  @Override
  public void roomFreed(String queue) {
    producers.wake(queue, true);
  }

  long leaseEnd(long now) {
    return leaseTime == null ? Backend.NEVER : now + leaseTime.toMillis();
  }

  void begin(Delivery delivery) {
    deliveries.add(delivery);
  }

  void end(Delivery delivery) {
    deliveries.remove(delivery);
  }

  boolean isHandlingOnThisThread(String queue) {
    return deliveries.stream().anyMatch(delivery -> delivery.isOnThisThread(queue));
  }

  private void maintain() {
    try {
      backend.maintain();
    } catch (RuntimeException e) {
      // A backend that has failed signals nothing more, so waiting threads must find out
      // themselves.
      wakeEverybody();
      throw e;
    }
  }

  private void renewLeases() {
    RuntimeException failure = null;
    for (Delivery delivery : deliveries) {
      try {
        delivery.renew(leaseEnd(backend.now()));
      } catch (RuntimeException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  void wakeEverybody() {
    consumers.wakeEverybody();
    producers.wakeEverybody();
  }

  void close() {
    tickers.forEach(Ticker::stop);
    backend.close();
  }
}
