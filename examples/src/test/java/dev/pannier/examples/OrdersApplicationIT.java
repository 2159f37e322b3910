package dev.pannier.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packaged jar as its README says. */
class OrdersApplicationIT {
  @TempDir Path directory;

  @Test
  void ordersWaitOnDiskUntilALaterRunAcceptsThem() throws Exception {
    assertThat(run("tea", "coffee", "--hold")).isEqualTo("Waiting: 2. Accepted: []");
    assertThat(run("cocoa")).isEqualTo("Waiting: 0. Accepted: [tea, coffee, cocoa]");
    assertThat(run()).isEqualTo("Waiting: 0. Accepted: [tea, coffee, cocoa]");
  }

  private String run(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.add("-jar");
    command.add(Path.of("target", "orders.jar").toAbsolutePath().toString());
    command.addAll(List.of(arguments));
    Path output = directory.resolve("output");
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    String printed = Files.readString(output).strip();
    assertThat(process.exitValue()).as(printed).isZero();
    return printed;
  }
}
