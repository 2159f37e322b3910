package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Cell;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Outcome.Timed;
import dev.pannier.benchmarks.harness.Results;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What each compression costs and saves at about 300 B, 10 kB and 1 MB. */
public final class CompressionSuite implements Suite {
  private static final List<Workload> SIZES =
      List.of(Workload.CART, Workload.CARTS10K, Workload.CARTS1M);
  private static final List<Contender> COMPRESSIONS =
      List.of(
          Contender.PANNIER_LZ4,
          Contender.PANNIER_ZSTD,
          Contender.PANNIER_DEFLATE,
          Contender.PANNIER_GZIP);

  @Override
  public void run(Request request, PrintWriter out) throws IOException, InterruptedException {
    List<Cell> cells = new ArrayList<>();
    for (Workload workload : request.workloadsOr(SIZES)) {
      cells.add(new Cell(Contender.PANNIER, workload, Operation.ROUND_TRIP));
      for (Contender contender : request.contendersOr(COMPRESSIONS)) {
        if (contender != Contender.PANNIER) {
          cells.add(new Cell(contender, workload, Operation.ROUND_TRIP));
        }
      }
    }
    Results results = Results.measure(cells, request.procedure(), request.jvm());

    Table table =
        new Table(2, List.of("Workload", "Compression", "Round trip", "Bytes", "Pays below"));
    for (Cell cell : cells) {
      Optional<Timed> timed = results.timed(cell);
      Optional<Timed> plain =
          results.timed(new Cell(Contender.PANNIER, cell.workload(), cell.operation()));
      boolean compresses = cell.contender() != Contender.PANNIER;
      table.add(
          List.of(
              cell.workload().toString(),
              compresses ? cell.contender().variant() : "none",
              timed.map(t -> Figures.time(t.nanos())).orElse(ComparisonReport.UNABLE),
              timed.map(t -> Figures.count(t.bytes())).orElse(""),
              compresses ? timed.flatMap(t -> plain.map(p -> paysBelow(p, t))).orElse("") : ""));
    }
    out.printf("%s%n%n", request.procedure().describe());
    out.println(table);
    ComparisonReport.printFaults(results, out);
  }

  /** Returns the link speed at which sending the saved bytes takes as long as saving them does. */
  static String paysBelow(Timed plain, Timed compressed) {
    double savedBits = (plain.bytes() - compressed.bytes()) * Byte.SIZE;
    double addedSeconds = (compressed.nanos() - plain.nanos()) / 1e9;
    if (savedBits <= 0) {
      return "never";
    }
    return addedSeconds <= 0 ? "any speed" : Figures.linkSpeed(savedBits / addedSeconds);
  }
}
