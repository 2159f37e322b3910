package dev.pannier.benchmarks.rewrite;

import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Outcome.Timed;
import dev.pannier.benchmarks.harness.Procedure;
import dev.pannier.benchmarks.rewrite.RewriteBenchmark.Shape;
import dev.pannier.benchmarks.rewrite.RewriteBenchmark.Work;
import dev.pannier.benchmarks.suite.Request;
import dev.pannier.benchmarks.suite.Suite;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** How much faster rewritten classes are than under FieldSerializer with the same settings. */
public final class RewriteSuite implements Suite {
  private static final Duration PRIMING = Duration.ofMillis(1500);

  private record Row(Shape shape, boolean references, Operation operation) implements Serializable {
    Work work(boolean rewritten) {
      Work work = new Work();
      work.shape = shape;
      work.references = references;
      work.rewritten = rewritten;
      work.prepare();
      return work;
    }
  }

  @Override
  public void run(Request request, PrintWriter out) throws IOException, InterruptedException {
    if (!request.procedure().profilers().isEmpty()) {
      throw new CommandException(
          "The rewrite suite takes no --profiler; use -J-XX:StartFlightRecording");
    }
    if (!Operation.plain().containsAll(request.operations())) {
      throw new CommandException("The rewrite suite times only " + Operation.plain());
    }
    List<Row> rows = new ArrayList<>();
    for (Operation operation : request.operationsOr(Operation.plain())) {
      for (Shape shape : Shape.values()) {
        rows.add(new Row(shape, false, operation));
        rows.add(new Row(shape, true, operation));
      }
    }
    Map<Row, Timed> plain = new HashMap<>();
    Map<Row, Timed> rewritten = new HashMap<>();
    for (int fork = 1; fork <= request.procedure().forks(); fork++) {
      System.err.printf("rewrite, JVMs %d of %d%n", fork, request.procedure().forks());
      measure(request, rows, false, plain);
      measure(request, rows, true, rewritten);
    }

    Table table =
        new Table(
            3,
            List.of(
                "Operation",
                "Shape",
                "References",
                "FieldSerializer",
                "Rewritten",
                "Ratio",
                "Bytes before",
                "Bytes after"));
    for (Row row : rows) {
      Timed before = Objects.requireNonNull(plain.get(row));
      Timed after = Objects.requireNonNull(rewritten.get(row));
      table.add(
          List.of(
              row.operation().toString(),
              row.shape().name().toLowerCase(Locale.ROOT),
              row.references() ? "on" : "off",
              Figures.time(before.nanos()),
              Figures.time(after.nanos()),
              Figures.ratio(before.nanos() / after.nanos()),
              Figures.count(before.bytes()),
              Figures.count(after.bytes())));
    }
    out.printf("%s%n%n%s%n", request.procedure().describe(), table);
  }

  private static void measure(
      Request request, List<Row> rows, boolean rewritten, Map<Row, Timed> best)
      throws IOException, InterruptedException {
    List<String> hints = new ArrayList<>();
    CompilerHints.addCompilerHints(hints);
    Procedure procedure = request.procedure();
    for (List<Row> together :
        procedure.clean() ? rows.stream().map(List::of).toList() : List.of(rows)) {
      request
          .jvm()
          .with(hints)
          .call(new Turn(together, rewritten, procedure.slices()))
          .forEach(
              (row, timed) -> best.merge(row, timed, (a, b) -> a.nanos() <= b.nanos() ? a : b));
    }
  }

  /** One side's figures, from a JVM that runs all of these rows before it times any. */
  private record Turn(List<Row> rows, boolean rewritten, int slices)
      implements Jvm.Task<Map<Row, Timed>> {
    @Override
    public Map<Row, Timed> call() throws RunnerException {
      List<Work> works = rows.stream().map(row -> row.work(rewritten)).toList();
      RewriteBenchmark benchmark = new RewriteBenchmark();
      long end = System.nanoTime() + PRIMING.toNanos();
      while (System.nanoTime() - end < 0) {
        works.forEach(benchmark::roundTrip);
      }
      Map<Row, Timed> figures = new HashMap<>();
      for (Row row : rows) {
        figures.put(row, new Timed(bestSlice(row), row.work(rewritten).meanBytes()));
      }
      return figures;
    }

    private double bestSlice(Row row) throws RunnerException {
      TimeValue slice = TimeValue.milliseconds(Procedure.SLICE_MILLIS);
      String method = row.operation().name().replace("_", "");
      Options options =
          new OptionsBuilder()
              .include("(?i)" + RewriteBenchmark.class.getName() + "." + method + "$")
              .param("shape", row.shape().name())
              .param("references", String.valueOf(row.references()))
              .param("rewritten", String.valueOf(rewritten))
              .forks(0)
              .verbosity(VerboseMode.SILENT)
              .shouldFailOnError(true)
              .warmupTime(slice)
              .measurementTime(slice)
              .warmupIterations(1)
              .measurementIterations(slices)
              .build();
      return new Runner(options).runSingle().getPrimaryResult().getStatistics().getMin();
    }
  }
}
