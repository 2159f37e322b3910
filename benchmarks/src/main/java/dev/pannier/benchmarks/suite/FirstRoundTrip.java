package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.check.CopyCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The JVM that {@link StartupSuite} times. Until the clock stops it uses no lambda, string
 * concatenation or serialization, each of which would warm up what a contender needs.
 */
final class FirstRoundTrip {
  private FirstRoundTrip() {}

  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0]);
    List<String> task = Files.readAllLines(file);
    Contender contender = Contender.valueOf(task.get(0));
    Workload workload = Workload.valueOf(task.get(1));
    Object value = workload.newValues()[0];

    long start = System.nanoTime();
    Object copy =
        contender
            .create(FirstRoundTrip.class.getClassLoader(), workload.hasCycles())
            .roundTrip(value);
    long nanos = System.nanoTime() - start;

    Optional<String> difference =
        CopyCheck.difference(workload.checkedPart(value), workload.checkedPart(copy));
    if (difference.isPresent()) {
      throw new IllegalStateException(contender + " made a wrong copy: " + difference.get());
    }
    Files.writeString(file, Long.toString(nanos));
  }
}
