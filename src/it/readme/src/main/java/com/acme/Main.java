package com.acme;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

public final class Main {
  record Line(String product, BigDecimal price) {}

  static final class Order {
    private final Instant placed = Instant.now();
    private final List<Line> lines = new ArrayList<>();
  }

  public static void main(String[] arguments) {
    Order order = new Order();
    order.lines.add(new Line("tea", new BigDecimal("4.50")));

    ObjectSerializer serializer = Pannier.builder().allow("com.acme.**").build();
    byte[] bytes = serializer.serialize(order);
    Order copy = serializer.deserialize(bytes);

    boolean equal = copy != order && copy.placed.equals(order.placed) && copy.lines.equals(order.lines);
    System.out.println("equal=" + equal + " module=" + Pannier.class.getModule().getName());
  }
}
