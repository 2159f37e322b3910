package dev.pannier.examples;

import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;

@Service
class OrderDesk {
  private final ObjectQueue<Order> incoming;
  private final ObjectStore<Order> accepted;

  OrderDesk(Storage storage) {
    incoming = storage.queue("incoming", Order.class);
    accepted = storage.store("accepted", Order.class);
  }

  /** Once this returns, the order survives a crash. */
  void place(String product) {
    incoming.put(new Order(UUID.randomUUID(), product, Instant.now()));
  }

  /**
   * Moves the next order to the store, and returns whether there was one. After a crash an order
   * may come again; storing it under its id makes that harmless.
   */
  boolean acceptNext() {
    return incoming.receive(Duration.ZERO, order -> accepted.put(order.id().toString(), order));
  }

  long waiting() {
    return incoming.size();
  }

  List<Order> accepted() {
    return accepted.getAll(accepted.keys().toList()).values().stream()
        .sorted(Comparator.comparing(Order::placed))
        .toList();
  }
}
