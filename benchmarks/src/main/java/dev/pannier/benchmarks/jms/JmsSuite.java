package dev.pannier.benchmarks.jms;

import dev.pannier.benchmarks.suite.Request;
import dev.pannier.benchmarks.suite.Suite;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** Pannier in a {@code BytesMessage} beside {@code ObjectMessage}, through a persistent queue. */
public final class JmsSuite implements Suite {
  /** Pairs of a producer and a consumer, and the messages that each commits at once. */
  private record Traffic(int pairs, int batch) {}

  @Override
  public void run(Request request, PrintWriter out) throws IOException, InterruptedException {
    if (request.workloads().contains(Workload.CHANGED)) {
      throw new CommandException("The jms suite cannot time changed classes");
    }
    List<Workload> workloads =
        request.workloads().isEmpty()
            ? List.of(Workload.CART, Workload.CARTS1M)
            : request.workloads();
    int rounds = 2 * request.procedure().slices() - 1;
    Table table =
        new Table(
            3,
            List.of(
                "Workload",
                "Pairs",
                "Messages per commit",
                "ObjectMessage",
                "Pannier",
                "Ready bytes"));
    for (Workload workload : workloads) {
      for (Traffic traffic : trafficFor(workload)) {
        System.err.printf("%s, %d x %d per commit%n", workload, traffic.pairs, traffic.batch);
        double[] rates =
            request.jvm().call(new BrokerRun(workload, traffic.pairs, traffic.batch, rounds));
        table.add(
            List.of(
                workload.toString(),
                Integer.toString(traffic.pairs),
                Integer.toString(traffic.batch),
                Figures.count(rates[0]),
                withRatio(rates[1], rates[0]),
                withRatio(rates[2], rates[0])));
      }
    }
    out.printf(
        "Messages per second, each the median of %d turns of %d ms. In parentheses: as a multiple of ObjectMessage's.%n%n",
        rounds, BrokerRun.TURN.toMillis());
    out.println(table);
  }

  /**
   * A commit waits for the journal's timer, which sets the pace for small messages until several
   * pairs keep the processors busy. A few large messages do that alone.
   */
  private static List<Traffic> trafficFor(Workload workload) {
    // The workloads of a megabyte have two values, and get batches of ten.
    int batch = Math.min(100, 5 * workload.valueCount());
    return batch < 100
        ? List.of(new Traffic(1, 1), new Traffic(1, batch))
        : List.of(
            new Traffic(1, 1), new Traffic(1, batch), new Traffic(8, 1), new Traffic(8, batch));
  }

  private static String withRatio(double rate, double base) {
    return Figures.count(rate) + " (" + Figures.ratio(rate / base) + ")";
  }
}
