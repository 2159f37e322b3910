package dev.pannier.benchmarks.hazelcast;

import java.util.ArrayList;
import java.util.List;

/** The cart for Compact with no code of its own, which takes no {@code Date}. */
public final class CompactCart {
  long id;
  long total;
  long date;
  List<Item> items = new ArrayList<>();

  /** An item of a cart. */
  public static final class Item extends Basket.Line {
    private static final long serialVersionUID = 1L;
  }

  /** Many carts as one value. */
  public static final class Many {
    List<CompactCart> carts = new ArrayList<>();
  }

  static CompactCart of(Basket basket) {
    CompactCart cart = new CompactCart();
    cart.id = basket.id;
    cart.total = basket.total;
    cart.date = basket.date.getTime();
    basket.items.forEach(line -> cart.items.add(line.copyTo(new Item())));
    return cart;
  }
}
