package dev.pannier.benchmarks.harness;

import dev.pannier.cli.text.Figures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/**
 * Checks and times the cells of one contender. By default they share this JVM, against JMH's usual
 * advice: a profile polluted by other classes is what an application has, and what is wanted here.
 */
record Heat(List<Cell> cells, Procedure procedure) implements Jvm.Task<Map<Cell, Outcome>> {

  @Override
  public Map<Cell, Outcome> call() throws RunnerException {
    Map<Cell, Outcome> outcomes = new HashMap<>();
    for (Cell cell : cells) {
      Entrant entrant = Entrant.of(cell.contender());
      Optional<String> fault = entrant.fault(cell.workload(), cell.operation());
      String progress = "cannot";
      if (fault.isPresent()) {
        outcomes.put(cell, new Outcome.Unable(fault.get()));
      } else {
        double nanos = time(cell);
        outcomes.put(cell, new Outcome.Timed(nanos, entrant.meanBytes(cell.workload())));
        progress = Figures.time(nanos);
      }
      System.err.printf(
          "  %s %s %s: %s%n", cell.contender(), cell.workload(), cell.operation(), progress);
    }
    return outcomes;
  }

  private double time(Cell cell) throws RunnerException {
    // Where interfaces are compared, byte arrays get the same warm-up as the others.
    boolean plain = cells.stream().map(Cell::operation).allMatch(Operation.plain()::contains);
    TimeValue slice = TimeValue.milliseconds(Procedure.SLICE_MILLIS);
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(SerializerBenchmark.class.getName() + "." + cell.operation().method() + "$")
            .param("contender", cell.contender().name())
            .param("workload", cell.workload().name())
            .param("operation", cell.operation().name())
            .param("primed", String.valueOf(!procedure.clean()))
            .operationsPerInvocation(cell.operation().countPerInvocation(cell.workload()))
            .forks(procedure.jvmPerCell() ? 1 : 0)
            .warmupIterations(procedure.warmUpSlices(cell.workload(), plain))
            .warmupTime(slice)
            .measurementIterations(procedure.slices())
            .measurementTime(slice)
            .shouldFailOnError(true)
            .verbosity(procedure.profilers().isEmpty() ? VerboseMode.SILENT : VerboseMode.NORMAL);
    for (String profiler : procedure.profilers()) {
      String[] nameAndOptions = profiler.split(":", 2);
      options.addProfiler(nameAndOptions[0], nameAndOptions.length == 2 ? nameAndOptions[1] : "");
    }
    Statistics slices = new Runner(options.build()).runSingle().getPrimaryResult().getStatistics();
    // Other processes only ever add time, so the best slice is the steadiest figure.
    return slices.getMin();
  }
}
