package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.List;
import java.util.Random;

/** A line of a {@link Cart}. */
public final class Item implements Serializable {
  private static final long serialVersionUID = 1L;

  private long cost;
  private int quantity;
  private boolean inStock;
  private String name;
  private String url;

  static Item random(Random random) {
    Item item = new Item();
    item.cost = random.nextInt(1_000);
    item.quantity = 1 + random.nextInt(10);
    item.inStock = random.nextBoolean();
    item.name = Texts.letters(random, "", 6);
    item.url = Texts.digits(random, "https://shop.example.com/p/", 7);
    return item;
  }

  /** Shows the fields that {@link NextItem} has too. */
  @Override
  public String toString() {
    return List.of(cost, quantity, name, url).toString();
  }
}
