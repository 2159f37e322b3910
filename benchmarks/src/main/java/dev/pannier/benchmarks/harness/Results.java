package dev.pannier.benchmarks.harness;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.pannier.benchmarks.contender.Contender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jmh.runner.CompilerHints;

/** The outcome of each cell of one run. */
public record Results(Map<Cell, Outcome> outcomes) {

  /** Measures {@code cells}. Contenders take turns, so that a slow spell does not hit only one. */
  public static Results measure(List<Cell> cells, Procedure procedure, Jvm jvm)
      throws IOException, InterruptedException {
    Map<Contender, List<Cell>> heats =
        cells.stream().collect(groupingBy(Cell::contender, LinkedHashMap::new, toList()));
    // JMH passes these to the JVMs that it starts itself.
    List<String> hints = new ArrayList<>();
    if (!procedure.jvmPerCell()) {
      CompilerHints.addCompilerHints(hints);
    }
    Map<Cell, Outcome> outcomes = new LinkedHashMap<>();
    for (int fork = 1; fork <= procedure.forks(); fork++) {
      for (Map.Entry<Contender, List<Cell>> heat : heats.entrySet()) {
        System.err.printf("%s, JVM %d of %d%n", heat.getKey(), fork, procedure.forks());
        Map<Cell, Outcome> latest =
            jvm.with(hints)
                .with(heat.getKey().jvmArgs())
                .call(new Heat(heat.getValue(), procedure));
        for (Cell cell : heat.getValue()) {
          outcomes.merge(cell, latest.get(cell), Results::better);
        }
      }
    }
    return new Results(outcomes);
  }

  /** Returns the figures of {@code cell}, or empty if it was not timed. */
  public Optional<Outcome.Timed> timed(Cell cell) {
    return outcomes.get(cell) instanceof Outcome.Timed timed
        ? Optional.of(timed)
        : Optional.empty();
  }

  /** A failure in any JVM stands. */
  private static Outcome better(Outcome first, Outcome second) {
    if (first instanceof Outcome.Timed one && second instanceof Outcome.Timed other) {
      return one.nanos() <= other.nanos() ? one : other;
    }
    return first instanceof Outcome.Unable ? first : second;
  }
}
