package dev.pannier.benchmarks.storage;

import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.Storage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Five million carts: the heap, the time to open, and a queue's speed after they have passed. */
final class Scale {
  private static final int ENTRIES = 5_000_000;
  private static final int BATCH = 1000;
  private static final Duration SLICE = Duration.ofMillis(400);

  private Scale() {}

  static Table store(Jvm jvm, Scratch scratch) throws IOException, InterruptedException {
    String directory = scratch.renew();
    Table table = new Table(1, List.of("Store of 5 million carts", ""));
    jvm.call(new Fill(directory, Setup.Structure.STORE)).forEach(table::add);
    addOpenings(jvm, directory, Setup.Structure.STORE, table);
    return table;
  }

  static Table queue(Jvm jvm, Scratch scratch) throws IOException, InterruptedException {
    String directory = scratch.renew();
    Table table = new Table(1, List.of("Queue of 5 million carts", ""));
    jvm.call(new Fill(directory, Setup.Structure.QUEUE)).forEach(table::add);
    addOpenings(jvm, directory, Setup.Structure.QUEUE, table);
    jvm.call(new Drain(directory)).forEach(table::add);
    return table;
  }

  private static void addOpenings(Jvm jvm, String directory, Setup.Structure structure, Table table)
      throws IOException, InterruptedException {
    for (String when : List.of("an exit without closing", "closing")) {
      double nanos = jvm.call(new Open(directory, structure));
      table.add(List.of("Opening and counting in a new JVM, after " + when, Figures.time(nanos)));
    }
  }

  private static Storage open(String directory, String name) {
    return Setup.PANNIER.open(Path.of(directory, name), false);
  }

  private static String heap() {
    System.gc();
    return Figures.size(
        (double) ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
  }

  /** Leaves the storage open, so that the next opening has a log to replay. */
  private record Fill(String directory, Setup.Structure structure)
      implements Jvm.Task<List<List<String>>> {
    @Override
    public List<List<String>> call() {
      Storage storage = open(directory, "full");
      Object[] values = Workload.CART.newValues();
      List<Object> carts =
          IntStream.range(0, BATCH).mapToObj(i -> values[i % values.length]).toList();
      List<List<String>> rows = new ArrayList<>();
      for (int count = BATCH; count <= ENTRIES; count += BATCH) {
        if (structure == Setup.Structure.QUEUE) {
          storage.queue("queue", Object.class).putAll(carts);
        } else {
          Map<String, Object> entries = new HashMap<>();
          for (int i = 0; i < BATCH; i++) {
            entries.put("cart-" + (count + i), carts.get(i));
          }
          storage.store("store", Object.class).putAll(entries);
        }
        if (count == ENTRIES / 100 || count == ENTRIES) {
          rows.add(List.of("Heap in use with " + Figures.count(count), heap()));
        }
      }
      return rows;
    }
  }

  private record Open(String directory, Setup.Structure structure) implements Jvm.Task<Double> {
    @Override
    public Double call() {
      long start = System.nanoTime();
      try (Storage storage = open(directory, "full")) {
        long size =
            structure == Setup.Structure.QUEUE
                ? storage.queue("queue", Object.class).size()
                : storage.store("store", Object.class).size();
        if (size != ENTRIES) {
          throw new IllegalStateException("Found " + size + " entries");
        }
        return (double) (System.nanoTime() - start);
      }
    }
  }

  /** Without syncs and with no backlog, so that nothing hides the cost of what was removed. */
  private record Drain(String directory) implements Jvm.Task<List<List<String>>> {
    @Override
    public List<List<String>> call() throws Exception {
      Storage full = open(directory, "full");
      try (Subject fresh = PannierSubjects.queue(open(directory, "new"), List.of(), false);
          Subject drained = PannierSubjects.queue(full, List.of(), false)) {
        ObjectQueue<Object> queue = full.queue("queue", Object.class);
        while (queue.receiveAll(BATCH, Duration.ZERO, carts -> {}) > 0) {}
        Load onDrained = new Load(drained, Workload.CART);
        Load onFresh = new Load(fresh, Workload.CART);
        List<Double> drainedRates = new ArrayList<>();
        List<Double> freshRates = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
          drainedRates.add(onDrained.slice(1, SLICE));
          freshRates.add(onFresh.slice(1, SLICE));
        }
        double ratio = Load.median(drainedRates) / Load.median(freshRates);
        return List.of(
            List.of("Speed when drained, as a multiple of a new one's", Figures.ratio(ratio)));
      }
    }
  }
}
