package dev.pannier.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;

/** The time to create a serializer and make its first round trip, in a fresh JVM. */
public final class StartupSuite implements Suite {
  private static final int JVMS = 7;

  @Override
  public void run(Request request, PrintWriter out) throws IOException, InterruptedException {
    if (request.workloads().contains(Workload.CHANGED)) {
      throw new CommandException("The startup suite cannot time changed classes");
    }
    List<Contender> contenders =
        request.contendersOr(
            List.of(Contender.PANNIER, Contender.FORY, Contender.KRYO, Contender.JAVA));
    Table table =
        new Table(
            2,
            List.of(
                "Workload",
                "Contender",
                "First round trip",
                "Multiple of " + contenders.get(0) + "'s"));
    for (Workload workload : request.workloadsOr(List.of(Workload.CART))) {
      long[] medians = medianNanos(request, workload, contenders);
      for (int i = 0; i < medians.length; i++) {
        table.add(
            List.of(
                workload.toString(),
                contenders.get(i).toString(),
                Figures.time((double) medians[i]),
                Figures.ratio((double) medians[i] / medians[0])));
      }
    }
    out.printf(
        "Each time is the median of %d JVMs, and includes creating the serializer.%n%n", JVMS);
    out.println(table);
  }

  private static long[] medianNanos(Request request, Workload workload, List<Contender> contenders)
      throws IOException, InterruptedException {
    long[][] nanos = new long[contenders.size()][JVMS];
    for (int jvm = 0; jvm < JVMS; jvm++) {
      System.err.printf("%s, JVM %d of %d%n", workload, jvm + 1, JVMS);
      for (int i = 0; i < nanos.length; i++) {
        Contender contender = contenders.get(i);
        byte[] task = (contender.name() + "\n" + workload.name()).getBytes(UTF_8);
        byte[] answer =
            request.jvm().with(contender.jvmArgs()).exchange(FirstRoundTrip.class, task);
        nanos[i][jvm] = Long.parseLong(new String(answer, UTF_8));
      }
    }
    return Arrays.stream(nanos)
        .mapToLong(times -> Arrays.stream(times).sorted().toArray()[JVMS / 2])
        .toArray();
  }
}
