package dev.pannier.benchmarks.storage;

import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.storage.Setup.Structure;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The tables of transactions per second. */
record Comparisons(Jvm jvm, Scratch scratch) {
  private static final List<Integer> THREADS = List.of(1, 16);
  private static final List<Structure> BOTH = List.of(Structure.STORE, Structure.QUEUE);
  private static final Duration SLICE = Duration.ofMillis(800);
  private static final Duration FORMAT_SLICE = Duration.ofMillis(400);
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
    for (Structure structure : BOTH) {
      List<Double> ours = rates(Setup.PANNIER, structure, workload);
      List<List<Double>> theirs = new ArrayList<>();
      for (Setup peer : peers) {
        boolean absent = peer.make() == Setup.Make.TAPE && structure == Structure.STORE;
        theirs.add(absent ? List.of() : rates(peer, structure, workload));
      }
      for (int i = 0; i < THREADS.size(); i++) {
        List<String> row = new ArrayList<>();
        row.add(structure == Structure.STORE ? "Store, not synced" : "Queue, synced");
        row.add(THREADS.get(i).toString());
        row.add(Figures.count(ours.get(i)));
        for (List<Double> peer : theirs) {
          row.add(peer.isEmpty() ? "" : withRatio(peer.get(i), ours.get(i) / peer.get(i)));
        }
        table.add(row);
      }
    }
    return table;
  }

  private List<Double> rates(Setup setup, Structure structure, Workload workload)
      throws IOException, InterruptedException {
    return jvm.call(
        new Trial(setup, List.of(structure), workload, THREADS, SLICE, scratch.renew()));
  }

  /** The gain of each format and compression over Java serialization, in the same storage. */
  Table formats() throws IOException, InterruptedException {
    Table table = new Table(2, List.of("Format", "Compression", "Queue", "Gain", "Store", "Gain"));
    List<Double> java = List.of();
    for (String format : List.of("java", "kryo", "pannier")) {
      for (String compression : List.of("none", "deflate", "gzip", "lz4", "zstd")) {
        List<Double> rates =
            jvm.call(
                new Trial(
                    new Setup(Setup.Make.PANNIER, format, compression),
                    List.of(Structure.QUEUE, Structure.STORE),
                    Workload.CARTS1M,
                    List.of(FORMAT_THREADS),
                    FORMAT_SLICE,
                    scratch.renew()));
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
