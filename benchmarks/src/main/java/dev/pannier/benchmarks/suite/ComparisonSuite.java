package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Cell;
import dev.pannier.benchmarks.harness.Environment;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Results;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.CommandException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times contenders on workloads, and gives each one's time and size as a ratio to the first's. */
public record ComparisonSuite(List<Contender> contenders, List<Workload> workloads)
    implements Suite {

  /** Pannier beside its peers. */
  public static ComparisonSuite serializers() {
    return new ComparisonSuite(
        List.of(
            Contender.PANNIER,
            Contender.FORY,
            Contender.FORY_FASTEST,
            Contender.KRYO,
            Contender.KRYO_FASTEST,
            Contender.JAVA),
        Workload.all());
  }

  /** What Pannier's "kryo" format costs over Kryo used directly. */
  public static ComparisonSuite kryo() {
    return new ComparisonSuite(List.of(Contender.KRYO, Contender.PANNIER_KRYO), Workload.core());
  }

  @Override
  public void run(Request request, PrintWriter out) throws IOException, InterruptedException {
    List<Cell> cells = new ArrayList<>();
    for (Contender contender : request.contendersOr(contenders)) {
      for (Workload workload : request.workloadsOr(workloads)) {
        for (Operation operation : request.operationsOr(usualOperations(workload))) {
          cells.add(new Cell(contender, workload, operation));
        }
      }
    }
    Path chart = request.chart();
    if (chart != null && !Chart.canBeDrawn(cells)) {
      throw new CommandException(
          "--chart needs round trips of pannier and fory on a core or wide workload");
    }
    Results results = Results.measure(cells, request.procedure(), request.jvm());
    out.printf("%s%n%n", request.procedure().describe());
    new ComparisonReport(results).print(out);
    if (chart != null) {
      Files.writeString(chart, Chart.draw(results, request.jvm().call(new Environment.Brief())));
    }
  }

  private static List<Operation> usualOperations(Workload workload) {
    return Workload.core().contains(workload) ? Operation.plain() : List.of(Operation.ROUND_TRIP);
  }
}
