package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Cell;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Results;
import dev.pannier.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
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
            Contender.JAVA,
            Contender.PANNIER_STREAM),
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
        for (Operation operation : operations(request, workload)) {
          cells.add(new Cell(contender, workload, operation));
        }
      }
    }
    Results results = Results.measure(cells, request.procedure(), request.jvm());
    out.printf("%s%n%n", request.procedure().describe());
    new ComparisonReport(results).print(out);
  }

  private static List<Operation> operations(Request request, Workload workload) {
    if (!request.operations().isEmpty()) {
      return request.operations();
    }
    return Workload.core().contains(workload)
        ? List.of(Operation.values())
        : List.of(Operation.ROUND_TRIP);
  }
}
