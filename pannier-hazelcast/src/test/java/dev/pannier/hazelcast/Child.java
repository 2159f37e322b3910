package dev.pannier.hazelcast;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.config.Config;
import com.hazelcast.core.HazelcastInstance;
import dev.pannier.storage.StorageOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A member or a consumer in a JVM of its own. It ends when its parent does. */
final class Child implements AutoCloseable {
  static final String QUEUE = "jobs";
  private static final String CONSUMER = "consumer-";

  private final Process process;

  Child(Loopback loopback, String role) throws IOException {
    String ports = loopback.ports().stream().map(String::valueOf).collect(Collectors.joining(","));
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx768m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                role.startsWith(CONSUMER)
                    ? System.getProperty("java.class.path")
                    : memberClassPath(),
                Child.class.getName(),
                loopback.clusterName(),
                ports,
                role)
            .redirectErrorStream(true)
            .start();
  }

  static Child consumer(Loopback loopback, Duration lease) throws IOException {
    return new Child(loopback, CONSUMER + lease);
  }

  /** Has all that the tests have, but of their own classes only what starts a member. */
  private static String memberClassPath() throws IOException {
    Path tests = Path.of("target", "test-classes").toAbsolutePath();
    Path starter = tests.resolveSibling("member-classes");
    for (Class<?> type : List.of(Child.class, Clusters.class)) {
      String file = type.getName().replace('.', '/') + ".class";
      byte[] bytes = Files.readAllBytes(tests.resolve(file));
      Path copy = starter.resolve(file);
      if (!Files.exists(copy) || !Arrays.equals(bytes, Files.readAllBytes(copy))) {
        Files.createDirectories(copy.getParent());
        Files.write(copy, bytes);
      }
    }
    assertThat(System.getProperty("java.class.path")).contains(tests.toString());
    return System.getProperty("java.class.path").replace(tests.toString(), starter.toString());
  }

  /** Waits for the line that a child prints once it has joined, or holds a message. */
  String awaitReady() throws IOException {
    BufferedReader lines = process.inputReader();
    StringBuilder other = new StringBuilder();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.startsWith("ready ")) {
        return line.substring("ready ".length());
      }
      other.append(line).append('\n');
    }
    throw new AssertionError("The child ended:\n" + other);
  }

  /** Returns whether every partition has its backup. */
  boolean isClusterSafe() {
    try {
      process.getOutputStream().write('?');
      process.getOutputStream().flush();
      return Boolean.parseBoolean(awaitReady());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Kills the process, with no chance to hand anything over. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] args) throws IOException {
    Loopback loopback =
        new Loopback(args[0], Arrays.stream(args[1].split(",", -1)).map(Integer::valueOf).toList());
    if (args[2].startsWith(CONSUMER)) {
      holdAMessage(loopback, Duration.parse(args[2].substring(CONSUMER.length())));
    } else {
      serve(loopback.member(Integer.parseInt(args[2])));
    }
    Runtime.getRuntime().halt(0);
  }

  private static void serve(Config config) throws IOException {
    // Killed members close their sockets, but Hazelcast would wait for a minute of silence.
    config
        .setProperty("hazelcast.max.no.heartbeat.seconds", "10")
        .setProperty("hazelcast.heartbeat.interval.seconds", "1");
    HazelcastInstance member = Clusters.start(config);
    System.out.println("ready joined");
    while (System.in.read() >= 0) {
      System.out.println("ready " + member.getPartitionService().isClusterSafe());
    }
  }

  private static void holdAMessage(Loopback loopback, Duration lease) throws IOException {
    HazelcastStorage.on(
            Clusters.start(loopback.client()),
            Clusters.SERIALIZER,
            StorageOptions.defaults(),
            lease)
        .queue(QUEUE, KillTest.Job.class)
        .receive(
            Duration.ofMinutes(5),
            job -> {
              System.out.println("ready " + job.number());
              System.in.readAllBytes();
              Runtime.getRuntime().halt(0);
            });
  }
}
