package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.List;

/** The next version of {@link Item}, loaded under that name: one field is gone and one is new. */
public final class NextItem implements Serializable {
  private static final long serialVersionUID = 1L;

  private String name;
  private String url;
  private long cost;
  private int discount;
  private int quantity;

  @Override
  public String toString() {
    return List.of(cost, quantity, name, url).toString();
  }
}
