package dev.pannier.benchmarks.hazelcast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Random;

/** The cart of Hazelcast's comparison, with fields that hand-written serializers can reach. */
public class Basket implements Serializable {
  private static final long serialVersionUID = 1L;

  long id;
  long total;
  Date date = new Date(0);
  List<Line> items = new ArrayList<>();

  /** An item of a cart. */
  public static class Line implements Serializable {
    private static final long serialVersionUID = 1L;

    long cost;
    int quantity;
    boolean inStock;
    String name = "";
    String url = "";

    final <L extends Line> L copyTo(L line) {
      line.cost = cost;
      line.quantity = quantity;
      line.inStock = inStock;
      line.name = name;
      line.url = url;
      return line;
    }
  }

  /** Many carts as one value. Hazelcast would take a bare list apart, and write each on its own. */
  public static final class Many implements Serializable {
    private static final long serialVersionUID = 1L;

    List<?> carts = List.of();

    static Many of(List<?> carts) {
      Many many = new Many();
      many.carts = new ArrayList<>(carts);
      return many;
    }
  }

  /** Returns carts of 0 to 4 items, the same on every call. */
  static List<Basket> random(int count) {
    Random random = new Random(count);
    List<Basket> baskets = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      Basket basket = new Basket();
      basket.id = id;
      basket.total = random.nextInt(5_000);
      basket.date = new Date(1_700_000_000_000L + random.nextLong(100_000_000_000L));
      for (int left = random.nextInt(5); left > 0; left--) {
        Line line = new Line();
        line.cost = random.nextInt(1_000);
        line.quantity = 1 + random.nextInt(10);
        line.inStock = random.nextBoolean();
        line.name = Integer.toString(random.nextInt(100_000_000, Integer.MAX_VALUE), 36);
        line.url = "https://shop.example.com/p/" + random.nextInt(1_000_000, 10_000_000);
        basket.items.add(line);
      }
      baskets.add(basket);
    }
    return baskets;
  }

  final <B extends Basket> B copyTo(B basket) {
    basket.id = id;
    basket.total = total;
    basket.date = new Date(date.getTime());
    items.forEach(line -> basket.items.add(line.copyTo(new Line())));
    return basket;
  }
}
