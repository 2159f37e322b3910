package dev.pannier.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Another JVM with this class path, which reports by lines that outlive it. */
final class Child implements AutoCloseable {
  static final ObjectSerializer SERIALIZER = Pannier.builder().build();

  private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);

  private final Process process;
  private final Path output;
  private final Path errors;
  private final Path temporary;

  Child(Path scratch, List<String> launcher, Class<?> main, Object... arguments)
      throws IOException {
    output = scratch.resolve("out");
    errors = scratch.resolve("err");
    temporary = Files.createTempDirectory(scratch, "tmp");
    List<String> command = new ArrayList<>(launcher);
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Djava.io.tmpdir=" + temporary,
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
    Arrays.stream(arguments).map(Object::toString).forEach(command::add);
    process =
        new ProcessBuilder(command)
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile())
            .start();
  }

  /** Called in the child: one unbuffered write for each line. */
  static void report(String line) {
    try {
      OUT.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the whole lines so far. */
  List<String> lines() throws IOException {
    String text = Files.readString(output);
    return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
  }

  void awaitLine(String start) {
    await()
        .atMost(Duration.ofMinutes(5))
        .pollInterval(Duration.ofMillis(5))
        .failFast(this::checkAlive)
        .until(() -> lines().stream().anyMatch(line -> line.startsWith(start)));
  }

  void checkAlive() throws IOException {
    assertThat(process.isAlive()).as(Files.readString(errors)).isTrue();
  }

  List<String> awaitExit(int status) throws IOException, InterruptedException {
    assertThat(process.waitFor()).as(Files.readString(errors)).isEqualTo(status);
    return lines();
  }

  Path temporaryDirectory() {
    return temporary;
  }

  /** Kills the child, with no chance to clean up. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
