package dev.pannier.benchmarks.hazelcast;

import static dev.pannier.hazelcast.Condition.field;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import com.hazelcast.query.Predicates;
import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import dev.pannier.hazelcast.HazelcastStorage;
import dev.pannier.hazelcast.StoreQueries;
import dev.pannier.storage.Storage;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Finds the keys of about 1% of 100,000 carts on one member, with no index. */
record Queries(int runs) implements Jvm.Task<String> {
  private static final int CARTS = 100_000;
  private static final int WARM_UP_RUNS = 5;

  private record Search(
      String label, Supplier<Set<String>> byTotal, Supplier<Set<String>> byItem) {}

  @Override
  public String call() {
    List<Basket> baskets = Basket.random(CARTS);
    Set<String> byTotal = keys(baskets, basket -> basket.total >= 100 && basket.total <= 149);
    Set<String> byItem =
        keys(baskets, basket -> basket.items.stream().anyMatch(line -> line.cost <= 4));
    HazelcastInstance member = Row.COMPACT.start();
    List<Search> searches =
        List.of(
            stored(member, baskets),
            plain(member, Row.SERIALIZABLE, baskets),
            plain(member, Row.COMPACT, baskets));
    double[][] nanos = new double[searches.size()][2];
    try {
      for (int run = -WARM_UP_RUNS; run < 2 * runs; run++) {
        for (int i = 0; i < searches.size(); i++) {
          double weight = run < 0 ? 0 : 0.5 / runs;
          nanos[i][0] += weight * time(searches.get(i).byTotal, byTotal);
          nanos[i][1] += weight * time(searches.get(i).byItem, byItem);
        }
      }
    } finally {
      member.shutdown();
    }
    Table table =
        new Table(
            1,
            List.of(
                "", "`total`", "`items[*].cost`", "Pannier's speed, `total`", "`items[*].cost`"));
    for (int i = 0; i < searches.size(); i++) {
      table.add(
          List.of(
              searches.get(i).label,
              Figures.time(nanos[i][0]),
              Figures.time(nanos[i][1]),
              Figures.ratio(nanos[i][0] / nanos[0][0]),
              Figures.ratio(nanos[i][1] / nanos[0][1])));
    }
    return "One member; a range query with no index over 100,000 carts, of which 1%% match.%n%n%s"
        .formatted(table);
  }

  private static Set<String> keys(List<Basket> baskets, Function<Basket, Boolean> test) {
    return baskets.stream()
        .filter(test::apply)
        .map(basket -> "k" + basket.id)
        .collect(Collectors.toSet());
  }

  private static long time(Supplier<Set<String>> query, Set<String> expected) {
    long start = System.nanoTime();
    Set<String> found = new HashSet<>(query.get());
    long nanos = System.nanoTime() - start;
    if (!found.equals(expected)) {
      throw new IllegalStateException("A query found other keys than it should");
    }
    return nanos;
  }

  private static Map<String, Object> values(Row row, List<Basket> baskets) {
    return baskets.stream().collect(Collectors.toMap(basket -> "k" + basket.id, row::value));
  }

  private static Search stored(HazelcastInstance member, List<Basket> baskets) {
    try (Storage storage = HazelcastStorage.on(member, Contender.pannierBuilder().build())) {
      storage.store("carts", Object.class).putAll(values(Row.PANNIER, baskets));
    }
    StoreQueries queries = StoreQueries.on(member, "carts");
    return new Search(
        Row.PANNIER.label,
        () -> queries.keys(field("total").between(100, 149)).get(),
        () -> queries.keys(field("items[*].cost").atMost(4)).get());
  }

  private static Search plain(HazelcastInstance member, Row row, List<Basket> baskets) {
    IMap<String, Object> map = member.getMap(row.name());
    map.setAll(values(row, baskets));
    return new Search(
        row.label,
        () -> map.keySet(Predicates.between("total", 100L, 149L)),
        () -> map.keySet(Predicates.lessEqual("items[any].cost", 4L)));
  }
}
