package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Cell;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Outcome.Timed;
import dev.pannier.benchmarks.harness.Results;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Figures;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** One quantity of one operation, with ratios to a baseline. */
record Measure(
    Results results,
    Contender baseline,
    Operation operation,
    ToDoubleFunction<Timed> quantity,
    DoubleFunction<String> format) {

  static Measure time(Results results, Contender baseline, Operation operation) {
    return new Measure(results, baseline, operation, Timed::nanos, Figures::time);
  }

  static Measure bytes(Results results, Contender baseline, Operation operation) {
    return new Measure(results, baseline, operation, Timed::bytes, Figures::count);
  }

  static String inParentheses(double ratio) {
    return " (" + Figures.ratio(ratio) + ")";
  }

  List<Workload> workloads() {
    return results.outcomes().keySet().stream()
        .filter(cell -> cell.operation() == operation)
        .map(Cell::workload)
        .distinct()
        .toList();
  }

  String cell(Contender contender, Workload workload) {
    String ratio =
        ratio(contender, workload)
            .filter(unused -> contender != baseline)
            .map(Measure::inParentheses)
            .orElse("");
    return value(contender, workload)
        .map(value -> format.apply(value) + ratio)
        .orElse(ComparisonReport.UNABLE);
  }

  /** Says so if the mean leaves out workloads that one of the two cannot do. */
  String meanCell(Contender contender, List<Workload> workloads) {
    long count = workloads.stream().filter(each -> ratio(contender, each).isPresent()).count();
    return mean(contender, workloads)
        .map(mean -> Figures.ratio(mean) + (count == workloads.size() ? "" : " over " + count))
        .orElse("");
  }

  /** Returns the geometric mean of the ratios that there are. */
  Optional<Double> mean(Contender contender, List<Workload> workloads) {
    return workloads.stream()
        .flatMap(workload -> ratio(contender, workload).stream())
        .mapToDouble(Math::log)
        .average()
        .stream()
        .mapToObj(Math::exp)
        .findAny();
  }

  Optional<Double> ratio(Contender contender, Workload workload) {
    return value(contender, workload)
        .flatMap(value -> value(baseline, workload).map(base -> value / base));
  }

  Optional<Double> value(Contender contender, Workload workload) {
    return results.timed(new Cell(contender, workload, operation)).map(quantity::applyAsDouble);
  }
}
