package dev.pannier.benchmarks.hazelcast;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.map.IMap;
import com.hazelcast.spi.impl.SerializationServiceSupport;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Hazelcast's own comparison: one thread sets values on one member, and then gets them. The rows
 * take turns in short stretches, so that a slow moment of the machine falls on all alike.
 *
 * @param large whether a value is 8,000 carts rather than one
 */
record Calls(boolean large, int runs) implements Jvm.Task<String> {
  private static final int LARGE_CARTS = 8_000;
  private static final int LARGE_CALLS = 20;
  private static final int STRETCH = 500;

  /**
   * A turn repeats its large call for this long. With one call a turn, the fastest rows would be
   * timed before they are compiled, and for no longer than a few pauses of the collector.
   */
  private static final long LARGE_TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(15);

  private static final class Tally {
    long calls;
    long nanos;

    void add(int more, long start) {
      nanos += System.nanoTime() - start;
      calls += more;
    }

    double perNanosecond() {
      return (double) calls / nanos;
    }
  }

  private static final class Entrant {
    final Row row;
    final IMap<Integer, Object> map;
    final SerializationService serialization;
    Tally writes = new Tally();
    Tally reads = new Tally();
    long bytes;

    Entrant(Row row) {
      this.row = row;
      HazelcastInstance member = row.start();
      this.map = member.getMap("carts");
      this.serialization = ((SerializationServiceSupport) member).getSerializationService();
    }
  }

  @Override
  public String call() {
    int calls = large ? LARGE_CALLS : Integer.getInteger("calls", 100_000);
    List<Basket> baskets = Basket.random(large ? LARGE_CARTS : calls);
    List<Entrant> entrants =
        new ArrayList<>(
            (large ? Row.WITHOUT_CODE : List.of(Row.values())).stream().map(Entrant::new).toList());
    List<Entrant> order = new ArrayList<>(entrants);
    Random random = new Random(1);
    int stretch = large ? 1 : STRETCH;
    for (int run = 0; run <= runs; run++) {
      for (boolean writing : new boolean[] {true, false}) {
        for (int from = 0; from < calls; from += stretch) {
          Collections.shuffle(order, random);
          for (Entrant entrant : order) {
            int to = Math.min(calls, from + stretch);
            Tally tally = writing ? entrant.writes : entrant.reads;
            long before = tally.nanos;
            do {
              if (writing) {
                write(entrant, baskets, from, to);
              } else {
                read(entrant, from, to);
              }
            } while (large && tally.nanos - before < LARGE_TURN_NANOS);
          }
        }
      }
      for (Entrant entrant : entrants) {
        if (run == 0) { // The warm-up.
          entrant.writes = new Tally();
          entrant.reads = new Tally();
        }
        entrant.map.clear();
      }
    }
    entrants.forEach(entrant -> entrant.bytes = size(entrant, baskets));
    Hazelcast.shutdownAll();
    return report(entrants, calls);
  }

  private void write(Entrant entrant, List<Basket> baskets, int from, int to) {
    List<Object> values =
        large
            ? List.of(entrant.row.value(baskets))
            : baskets.subList(from, to).stream().map(entrant.row::value).toList();
    long start = System.nanoTime();
    for (int key = from; key < to; key++) {
      entrant.map.set(key, values.get(key - from));
    }
    entrant.writes.add(to - from, start);
  }

  private static void read(Entrant entrant, int from, int to) {
    long start = System.nanoTime();
    for (int key = from; key < to; key++) {
      requireNonNull(entrant.map.get(key));
    }
    entrant.reads.add(to - from, start);
  }

  private long size(Entrant entrant, List<Basket> baskets) {
    List<Object> values =
        large
            ? List.of(entrant.row.value(baskets))
            : baskets.stream().limit(1000).map(entrant.row::value).toList();
    return values.stream().mapToLong(value -> entrant.serialization.toData(value).totalSize()).sum()
        / values.size();
  }

  private String report(List<Entrant> entrants, int calls) {
    String unit = large ? "s" : "ms";
    double scale = large ? 1e9 : 1e6;
    Table table =
        new Table(
            1,
            List.of(
                "",
                "Writes per " + unit,
                "Reads per " + unit,
                "Bytes",
                "Pannier's speed, writes",
                "reads"));
    Entrant pannier = entrants.get(0);
    for (Entrant entrant : entrants) {
      table.add(
          List.of(
              entrant.row.label,
              Figures.count(scale * entrant.writes.perNanosecond()),
              Figures.count(scale * entrant.reads.perNanosecond()),
              Figures.count((double) entrant.bytes),
              Figures.ratio(pannier.writes.perNanosecond() / entrant.writes.perNanosecond()),
              Figures.ratio(pannier.reads.perNanosecond() / entrant.reads.perNanosecond())));
    }
    return "One member; %s `set` and then `get` calls of %s, the mean of %d runs.%n%n%s"
        .formatted(
            (large ? "at least " : "") + Figures.count(calls),
            large ? "8,000 carts" : "one cart",
            runs,
            table);
  }
}
