package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Random;

/** A shopping cart. */
public final class Cart implements Serializable {
  private static final long serialVersionUID = 1L;

  private long id;
  private long total;
  private Date date;
  private List<Item> items;

  public static Cart random(Random random, int itemCount) {
    Cart cart = new Cart();
    cart.id = random.nextInt(1_000_000);
    cart.total = random.nextInt(5_000);
    cart.date = new Date(1_700_000_000_000L + random.nextLong(100_000_000_000L));
    cart.items = new ArrayList<>();
    for (int i = 0; i < itemCount; i++) {
      cart.items.add(Item.random(random));
    }
    return cart;
  }

  /** Returns carts of 0 to 4 items. */
  public static List<Cart> randomList(Random random, int cartCount) {
    List<Cart> carts = new ArrayList<>();
    for (int i = 0; i < cartCount; i++) {
      carts.add(random(random, random.nextInt(5)));
    }
    return carts;
  }

  @Override
  public String toString() {
    return List.of(id, total, date.getTime(), items).toString();
  }
}
