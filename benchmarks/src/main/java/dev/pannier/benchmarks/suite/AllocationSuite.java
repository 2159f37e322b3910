package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Allocation;
import dev.pannier.benchmarks.harness.Allocation.Usage;
import dev.pannier.benchmarks.harness.Floor;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a round trip allocates, beside the least that it could. */
public final class AllocationSuite implements Suite {
  @Override
  public void run(Request request, PrintWriter out) throws IOException, InterruptedException {
    List<Contender> contenders = request.contendersOr(List.of(Contender.PANNIER, Contender.FORY));
    List<Workload> workloads = request.workloadsOr(Workload.all());
    List<String> headings =
        new ArrayList<>(List.of("Workload", "Result", "Array", "References", "Floor"));
    List<Map<Workload, Usage>> columns = new ArrayList<>();
    for (Contender contender : contenders) {
      System.err.println(contender);
      headings.add(contender.toString());
      Allocation task = new Allocation(contender, workloads, columns.isEmpty());
      columns.add(request.jvm().with(contender.jvmArgs()).call(task));
    }

    Table table = new Table(1, headings);
    for (Workload workload : workloads) {
      Usage first = columns.get(0).get(workload);
      Floor floor = first == null ? null : first.floor();
      if (floor == null) {
        table.addRemark(List.of(workload.toString()), contenders.get(0) + " cannot do it");
        continue;
      }
      List<String> row = new ArrayList<>(List.of(workload.toString()));
      for (double bytes :
          List.of(floor.result(), floor.array(), floor.references(), floor.total())) {
        row.add(Figures.count(bytes));
      }
      for (Map<Workload, Usage> column : columns) {
        Usage usage = column.get(workload);
        row.add(
            usage == null
                ? ComparisonReport.UNABLE
                : Figures.count(usage.allocated())
                    + Measure.inParentheses(usage.allocated() / floor.total()));
      }
      table.add(row);
    }
    out.printf(
        "Bytes allocated by one round trip (and as a multiple of the floor). The floor is %s's"
            + " result and array, and 4 bytes for each object in each direction.%n%n",
        contenders.get(0));
    out.println(table);
  }
}
