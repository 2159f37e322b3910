package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Cell;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Results;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Round trips through each way of calling a serializer, on a small and a large value. */
public final class InterfacesSuite implements Suite {
  @Override
  public void run(Request request, PrintWriter out) throws IOException, InterruptedException {
    List<Contender> contenders = request.contendersOr(List.of(Contender.PANNIER, Contender.FORY));
    List<Workload> workloads = request.workloadsOr(List.of(Workload.CART, Workload.CARTS1M));
    List<Operation> operations =
        Stream.concat(
                Stream.of(Operation.ROUND_TRIP),
                request.operationsOr(Operation.roundTrips()).stream())
            .distinct()
            .toList();
    List<Cell> cells = new ArrayList<>();
    for (Contender contender : contenders) {
      for (Operation operation : operations) {
        workloads.forEach(workload -> cells.add(new Cell(contender, workload, operation)));
      }
    }
    Results results = Results.measure(cells, request.procedure(), request.jvm());

    Contender first = contenders.get(0);
    List<String> headings = new ArrayList<>(List.of("Workload", "Through"));
    contenders.forEach(contender -> headings.add(contender.toString()));
    headings.add(first + " against byte arrays");
    Table table = new Table(2, headings);
    Measure arrays = Measure.time(results, first, Operation.ROUND_TRIP);
    for (Workload workload : workloads) {
      for (Operation operation : operations) {
        Measure time = Measure.time(results, first, operation);
        List<String> row = new ArrayList<>(List.of(workload.toString(), label(operation)));
        contenders.forEach(contender -> row.add(time.cell(contender, workload)));
        row.add(
            time.value(first, workload)
                .flatMap(nanos -> arrays.value(first, workload).map(base -> nanos / base))
                .map(Figures::ratio)
                .orElse(""));
        table.add(row);
      }
    }
    out.printf("%s%n%n", request.procedure().describe());
    out.printf(
        "Time for one round trip (and as a multiple of %s's). With threads, it is the time that"
            + " passes, divided by the round trips of all of them:%n%n",
        first);
    out.println(table);
    ComparisonReport.printFaults(results, out);
  }

  private static String label(Operation operation) {
    return switch (operation) {
      case ROUND_TRIP -> "byte arrays";
      case THREADS -> Operation.THREAD_COUNT + " threads";
      default -> operation.toString().replace('-', ' ');
    };
  }
}
