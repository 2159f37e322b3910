package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Cell;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Outcome;
import dev.pannier.benchmarks.harness.Outcome.Timed;
import dev.pannier.benchmarks.harness.Results;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Prints a table of times for each operation and one of sizes, with ratios to the first column. */
final class ComparisonReport {
  static final String UNABLE = "cannot";

  private static final int MAX_REASON_LENGTH = 160;

  private final Results results;
  private final List<Contender> contenders;
  private final Contender baseline;

  ComparisonReport(Results results) {
    this.results = results;
    this.contenders = cells().stream().map(Cell::contender).distinct().toList();
    this.baseline = contenders.get(0);
  }

  void print(PrintWriter out) {
    List<Operation> operations = cells().stream().map(Cell::operation).distinct().toList();
    for (Operation operation : operations) {
      out.printf("Time for one %s (and as a multiple of %s's):%n%n", operation, baseline);
      out.println(new Measure(operation, Timed::nanos, Figures::time).table());
    }
    out.printf("Bytes in a message (and as a multiple of %s's):%n%n", baseline);
    out.println(new Measure(operations.get(0), Timed::bytes, Figures::count).table());
    printFaults(results, out);
  }

  /** Lists why each cell that says {@link #UNABLE} does. */
  static void printFaults(Results results, PrintWriter out) {
    List<String> lines = new ArrayList<>();
    results
        .outcomes()
        .forEach(
            (cell, outcome) -> {
              if (outcome instanceof Outcome.Unable unable) {
                String reason = unable.reason();
                lines.add(
                    "- %s cannot do %s: `%s`"
                        .formatted(
                            cell.contender(),
                            cell.workload(),
                            reason.length() <= MAX_REASON_LENGTH
                                ? reason
                                : reason.substring(0, MAX_REASON_LENGTH) + "..."));
              }
            });
    if (!lines.isEmpty()) {
      lines.stream().distinct().forEach(out::println);
      out.println();
    }
  }

  private List<Cell> cells() {
    return List.copyOf(results.outcomes().keySet());
  }

  /** One quantity of one operation. */
  private final class Measure {
    private final Operation operation;
    private final ToDoubleFunction<Timed> quantity;
    private final DoubleFunction<String> format;

    Measure(Operation operation, ToDoubleFunction<Timed> quantity, DoubleFunction<String> format) {
      this.operation = operation;
      this.quantity = quantity;
      this.format = format;
    }

    Table table() {
      List<Workload> workloads =
          cells().stream()
              .filter(cell -> cell.operation() == operation)
              .map(Cell::workload)
              .distinct()
              .toList();
      Table table = new Table(1, row("Workload", Contender::toString));
      for (Workload workload : workloads) {
        table.add(row(workload.toString(), contender -> cell(contender, workload)));
      }
      if (contenders.size() > 1 && workloads.size() > 1) {
        if (workloads.containsAll(Workload.core()) && workloads.size() > Workload.core().size()) {
          table.add(row("Geometric mean, core six", c -> mean(c, Workload.core())));
        }
        table.add(row("Geometric mean, all " + workloads.size(), c -> mean(c, workloads)));
      }
      return table;
    }

    private List<String> row(String label, Function<Contender, String> cell) {
      List<String> row = new ArrayList<>(List.of(label));
      contenders.stream().map(cell).forEach(row::add);
      return row;
    }

    private String cell(Contender contender, Workload workload) {
      String ratio =
          ratio(contender, workload)
              .filter(unused -> contender != baseline)
              .map(value -> " (" + Figures.ratio(value) + ")")
              .orElse("");
      return value(contender, workload).map(value -> format.apply(value) + ratio).orElse(UNABLE);
    }

    /** Says so if the mean leaves out workloads that one of the two cannot do. */
    private String mean(Contender contender, List<Workload> workloads) {
      double[] logarithms =
          workloads.stream()
              .flatMap(workload -> ratio(contender, workload).stream())
              .mapToDouble(Math::log)
              .toArray();
      if (logarithms.length == 0) {
        return "";
      }
      String mean = Figures.ratio(Math.exp(Arrays.stream(logarithms).sum() / logarithms.length));
      return logarithms.length == workloads.size() ? mean : mean + " over " + logarithms.length;
    }

    private Optional<Double> ratio(Contender contender, Workload workload) {
      return value(contender, workload)
          .flatMap(value -> value(baseline, workload).map(base -> value / base));
    }

    private Optional<Double> value(Contender contender, Workload workload) {
      return results.timed(new Cell(contender, workload, operation)).map(quantity::applyAsDouble);
    }
  }
}
