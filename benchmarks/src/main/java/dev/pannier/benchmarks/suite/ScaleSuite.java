package dev.pannier.benchmarks.suite;

import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Shows that streams need little memory, and that cost grows in step with size. */
public final class ScaleSuite implements Suite {
  private static final List<Integer> CART_COUNTS = List.of(7_500, 22_500, 75_000, 225_000, 750_000);

  @Override
  public void run(Request request, PrintWriter out) throws IOException, InterruptedException {
    largeStream(request, out);
    growth(request, out);
  }

  private static void largeStream(Request request, PrintWriter out)
      throws IOException, InterruptedException {
    Table table = new Table(1, List.of("Operation", "Value", "Heap limit", "Stream", "Time"));
    Path file = Files.createTempFile("pannier-benchmark", null);
    try {
      for (boolean write : List.of(true, false)) {
        String operation = write ? "write" : "read";
        System.err.println("1 GiB of primitive arrays, " + operation);
        long nanos =
            request.jvm().with(LargeStream.JVM_ARGS).call(new LargeStream(file.toString(), write));
        table.add(
            List.of(
                operation,
                LargeStream.VALUE_MIB + " MiB",
                LargeStream.HEAP_MIB + " MiB",
                Figures.count((double) Files.size(file)) + " B",
                Figures.time((double) nanos)));
      }
    } finally {
      Files.delete(file);
    }
    out.printf(
        "Primitive arrays streamed to a file and back, each way in a JVM with `%s`:%n%n",
        String.join(" ", LargeStream.JVM_ARGS));
    out.println(table);
  }

  private static void growth(Request request, PrintWriter out)
      throws IOException, InterruptedException {
    Table table =
        new Table(
            0,
            List.of(
                "Message",
                "Write",
                "Read",
                "Round trip per MB",
                "Allocated by write",
                "Allocated by read",
                "Allocated per MB"));
    for (Growth.Step step : request.jvm().with(Growth.JVM_ARGS).call(new Growth(CART_COUNTS))) {
      double megabytes = step.bytes() / 1e6;
      table.add(
          List.of(
              Figures.size(step.bytes()),
              Figures.time(step.write().nanos()),
              Figures.time(step.read().nanos()),
              Figures.time((step.write().nanos() + step.read().nanos()) / megabytes),
              Figures.size(step.write().allocated()),
              Figures.size(step.read().allocated()),
              Figures.size((step.write().allocated() + step.read().allocated()) / megabytes)));
    }
    out.printf(
        "A list of carts as a byte array, the best of %d round trips, with `%s`:%n%n",
        Growth.ROUNDS, String.join(" ", Growth.JVM_ARGS));
    out.println(table);
  }
}
