package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A list, a set and a map of boxed numbers, with 100 members each. */
public final class Statistics implements Serializable {
  private static final long serialVersionUID = 1L;

  private List<Integer> counts;
  private Set<Long> ids;
  private Map<Integer, Double> scores;

  public static Statistics random(Random random) {
    Statistics statistics = new Statistics();
    statistics.counts = new ArrayList<>();
    statistics.ids = new HashSet<>();
    statistics.scores = new HashMap<>();
    for (int i = 0; i < 100; i++) {
      statistics.counts.add(random.nextInt(10_000));
      statistics.ids.add(random.nextLong(10_000_000_000L));
      statistics.scores.put(random.nextInt(1_000_000), random.nextDouble());
    }
    return statistics;
  }
}
