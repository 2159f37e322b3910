package dev.pannier.benchmarks.storage;

import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.storage.Setup.Structure;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** The tables of transactions per second. */
record Comparisons(Jvm jvm, Scratch scratch) {
  private static final List<Integer> THREADS = List.of(1, 16);
  private static final Duration SLICE = Duration.ofMillis(800);

  /** A large value's loops are compiled within a few calls, so it needs less time to settle. */
  private static final Duration LARGE_SLICE = Duration.ofMillis(450);

  private static final Duration FORMAT_SLICE = Duration.ofMillis(250);
  private static final List<String> COMPRESSIONS =
      List.of("none", "deflate", "gzip", "lz4", "zstd");
  private static final int FORMAT_THREADS = 4;

  Table cart() throws IOException, InterruptedException {
    return beside(Workload.CART, List.of("Mule", "Tape"), List.of(Setup.MULE, Setup.TAPE));
  }

  Table carts1m() throws IOException, InterruptedException {
    return beside(
        Workload.CARTS1M,
        List.of("Mule", "Mule with \"kryo\""),
        List.of(Setup.MULE, Setup.MULE_KRYO));
  }

  private Table beside(Workload workload, List<String> names, List<Setup> peers)
      throws IOException, InterruptedException {
    List<String> headings = new ArrayList<>(List.of(workload.toString(), "Threads", "Pannier"));
    headings.addAll(names);
    Table table = new Table(1, headings);
    addRows(
        table,
        "Store, not synced",
        Structure.STORE,
        workload,
        rates(peers, Structure.STORE, workload));
    // The peers have one way to take a message, so both of Pannier's stand beside it.
    List<List<Double>> queues = rates(peers, Structure.QUEUE, workload);
    addRows(table, "Queue, synced, `poll`", Structure.QUEUE, workload, queues);
    addRows(table, "Queue, synced, `receive`", Structure.RECEIVING_QUEUE, workload, queues);
    return table;
  }

  private void addRows(
      Table table, String title, Structure structure, Workload workload, List<List<Double>> theirs)
      throws IOException, InterruptedException {
    List<Double> ours = rates(Setup.PANNIER, structure, workload);
    for (int i = 0; i < THREADS.size(); i++) {
      List<String> row =
          new ArrayList<>(List.of(title, THREADS.get(i).toString(), Figures.count(ours.get(i))));
      for (List<Double> peer : theirs) {
        row.add(peer.isEmpty() ? "" : withRatio(peer.get(i), ours.get(i) / peer.get(i)));
      }
      table.add(row);
    }
  }

  private List<List<Double>> rates(List<Setup> peers, Structure structure, Workload workload)
      throws IOException, InterruptedException {
    List<List<Double>> rates = new ArrayList<>();
    for (Setup peer : peers) {
      boolean absent = peer.make() == Setup.Make.TAPE && structure == Structure.STORE;
      rates.add(absent ? List.of() : rates(peer, structure, workload));
    }
    return rates;
  }

  private List<Double> rates(Setup setup, Structure structure, Workload workload)
      throws IOException, InterruptedException {
    Duration slice = workload == Workload.CART ? SLICE : LARGE_SLICE;
    return jvm.call(
        new Trial(List.of(setup), List.of(structure), workload, THREADS, slice, scratch.renew()));
  }

  /** The gain of each format and compression over Java serialization, in the same storage. */
  Table formats() throws IOException, InterruptedException {
    Table table = new Table(2, List.of("Format", "Compression", "Queue", "Gain", "Store", "Gain"));
    List<Double> java = List.of();
    for (String format : List.of("java", "kryo", "pannier")) {
      Iterator<Double> all =
          jvm.call(
                  new Trial(
                      COMPRESSIONS.stream()
                          .map(each -> new Setup(Setup.Make.PANNIER, format, each))
                          .toList(),
                      List.of(Structure.QUEUE, Structure.STORE),
                      Workload.CARTS1M,
                      List.of(FORMAT_THREADS),
                      FORMAT_SLICE,
                      scratch.renew()))
              .iterator();
      for (String compression : COMPRESSIONS) {
        List<Double> rates = List.of(all.next(), all.next());
        java = java.isEmpty() ? rates : java;
        List<String> row = new ArrayList<>(List.of(format, compression));
        for (int i = 0; i < rates.size(); i++) {
          row.add(Figures.count(rates.get(i)));
          row.add(String.format(Locale.ROOT, "%+.0f%%", 100 * (rates.get(i) / java.get(i) - 1)));
        }
        table.add(row);
      }
    }
    return table;
  }

  private static String withRatio(double rate, double ratio) {
    return Figures.count(rate) + " (" + Figures.ratio(ratio) + ")";
  }
}
