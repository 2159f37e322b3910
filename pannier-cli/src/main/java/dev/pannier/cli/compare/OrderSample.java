package dev.pannier.cli.compare;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/** The built-in sample. Its classes are {@code Serializable} so that every format can take part. */
final class OrderSample {
  private static final int LINES = 40;
  private static final int PRODUCTS = 25;

  static final String DESCRIPTION =
      "an order of " + LINES + " lines, which share products and point back to the order";

  private static final List<String> MATERIALS = List.of("Steel", "Canvas", "Leather", "Carbon");
  private static final List<String> PARTS = List.of("rack", "saddle", "mudguard", "bag", "pedal");

  private enum Status {
    OPEN,
    PACKED,
    SHIPPED
  }

  private record Address(String street, String city, String postcode) implements Serializable {}

  private record Customer(long id, String email, Address address) implements Serializable {}

  private record Product(String sku, String name, BigDecimal price, String url)
      implements Serializable {}

  private static final class Order implements Serializable {
    private static final long serialVersionUID = 1L;

    final UUID id;
    final Instant placed = Instant.parse("2026-03-14T09:26:53Z");
    final Customer customer;
    final List<Line> lines = new ArrayList<>();
    final Map<String, String> attributes = new HashMap<>();

    Order(UUID id, Customer customer) {
      this.id = id;
      this.customer = customer;
    }
  }

  private static final class Line implements Serializable {
    private static final long serialVersionUID = 1L;

    final Order order;
    final Product product;
    final int quantity;
    final Status status;

    Line(Order order, Product product, int quantity, Status status) {
      this.order = order;
      this.product = product;
      this.quantity = quantity;
      this.status = status;
    }
  }

  private OrderSample() {}

  /** Returns the same order each time, so that sizes can be compared between runs. */
  static Object create() {
    Random random = new Random(1);
    List<Product> products = new ArrayList<>();
    for (int i = 0; i < PRODUCTS; i++) {
      String sku = "SKU-" + random.nextInt(100_000, 1_000_000);
      products.add(
          new Product(
              sku,
              pick(random, MATERIALS) + " " + pick(random, PARTS),
              BigDecimal.valueOf(random.nextInt(100, 20_000), 2),
              "https://shop.example.com/products/" + sku));
    }
    Order order =
        new Order(
            new UUID(random.nextLong(), random.nextLong()),
            new Customer(
                48_213, "orders@example.com", new Address("Długa 12", "Kraków", "31-146")));
    order.attributes.putAll(Map.of("channel", "web", "currency", "EUR", "delivery", "express"));
    for (int i = 0; i < LINES; i++) {
      order.lines.add(
          new Line(
              order,
              pick(random, products),
              random.nextInt(1, 10),
              pick(random, List.of(Status.values()))));
    }
    return order;
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
