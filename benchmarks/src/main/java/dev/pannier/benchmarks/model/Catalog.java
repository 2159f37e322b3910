package dev.pannier.benchmarks.model;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import java.io.Serializable;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;

/** Guava's immutable list, set and map, and a multimap, with ten members each. */
public final class Catalog implements Serializable {
  private static final long serialVersionUID = 1L;

  private ImmutableList<String> names;
  private ImmutableSet<Integer> codes;
  private ImmutableMap<String, Long> prices;
  private ListMultimap<String, Integer> shelves;

  public static Catalog random(Random random) {
    ImmutableList.Builder<String> names = ImmutableList.builder();
    ImmutableSet.Builder<Integer> codes = ImmutableSet.builder();
    ImmutableMap.Builder<String, Long> prices = ImmutableMap.builder();
    Catalog catalog = new Catalog();
    catalog.shelves = ArrayListMultimap.create();
    for (int i = 0; i < 10; i++) {
      names.add(Texts.letters(random, "", 10));
      codes.add(random.nextInt(1_000_000));
      prices.put(Texts.letters(random, "", 8), random.nextLong(100_000));
      catalog.shelves.put(Texts.digits(random, "shelf-", 1), random.nextInt(1_000));
    }
    catalog.names = names.build();
    catalog.codes = codes.build();
    catalog.prices = prices.buildKeepingLast();
    return catalog;
  }

  /** Returns the multimap's entries, which it keeps in transient fields, beside the rest. */
  public List<Object> withTransientState() {
    return List.of(this, new TreeMap<>(shelves.asMap()).toString());
  }
}
