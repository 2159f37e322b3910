package dev.pannier.benchmarks.suite;

import static java.util.function.Predicate.not;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Cell;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Outcome;
import dev.pannier.benchmarks.harness.Results;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Table;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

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
      out.println(table(Measure.time(results, baseline, operation)));
    }
    out.printf("Bytes in a message (and as a multiple of %s's):%n%n", baseline);
    out.println(table(Measure.bytes(results, baseline, operations.get(0))));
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

  private Table table(Measure measure) {
    List<Workload> workloads = measure.workloads();
    Table table = new Table(1, row("Workload", Contender::toString));
    for (Workload workload : workloads) {
      table.add(row(workload.toString(), contender -> measure.cell(contender, workload)));
    }
    List<Workload> usual = workloads.stream().filter(not(Workload::isExtra)).toList();
    List<Workload> further = workloads.stream().filter(Workload.further()::contains).toList();
    List<Workload> unseen = workloads.stream().filter(Workload.unseen()::contains).toList();
    if (usual.containsAll(Workload.core()) && usual.size() > Workload.core().size()) {
      addMean(table, measure, "core six", Workload.core());
    }
    addMean(table, measure, "all " + usual.size(), usual);
    addMean(table, measure, "further " + further.size(), further);
    addMean(table, measure, "unseen " + unseen.size(), unseen);
    return table;
  }

  private void addMean(Table table, Measure measure, String label, List<Workload> workloads) {
    if (contenders.size() > 1 && workloads.size() > 1) {
      table.add(row("Geometric mean, " + label, each -> measure.meanCell(each, workloads)));
    }
  }

  private List<String> row(String label, Function<Contender, String> cell) {
    List<String> row = new ArrayList<>(List.of(label));
    contenders.stream().map(cell).forEach(row::add);
    return row;
  }
}
