package dev.pannier.benchmarks.harness;

import dev.pannier.benchmarks.contender.JavaSerializer;
import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.cli.text.CommandException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Starts the JVMs in which everything is measured. */
public record Jvm(Path java, List<String> args) {
  /** Work that is sent to a new JVM. Its result must be serializable too. */
  public interface Task<T> extends Callable<T>, Serializable {}

  private static final Serializer TRANSPORT = new JavaSerializer(Jvm.class.getClassLoader());

  /** Returns a JVM with more options, which win over the present ones. */
  public Jvm with(List<String> moreArgs) {
    List<String> all = new ArrayList<>(args);
    all.addAll(moreArgs);
    return new Jvm(java, all);
  }

  /** Returns the result of {@code task} in a new JVM. */
  @SuppressWarnings("unchecked") // The other side wrote the task's result.
  public <T> T call(Task<T> task) throws IOException, InterruptedException {
    return (T) TRANSPORT.read(exchange(Jvm.class, TRANSPORT.write(task)));
  }

  /** Runs {@code main} on a file that holds {@code input}, and returns what it leaves there. */
  public byte[] exchange(Class<?> main, byte[] input) throws IOException, InterruptedException {
    Path file = Files.createTempFile("pannier-benchmark", null);
    try {
      Files.write(file, input);
      List<String> command = new ArrayList<>(List.of(java.toString()));
      command.addAll(args);
      command.addAll(
          List.of("-cp", System.getProperty("java.class.path"), main.getName(), file.toString()));
      await(new ProcessBuilder(command).inheritIO().start());
      return Files.readAllBytes(file);
    } finally {
      Files.delete(file);
    }
  }

  /** A JVM that outlived a stopped command would spoil the next run's figures. */
  private static void await(Process process) throws InterruptedException {
    Thread stopper = new Thread(process::destroy);
    Runtime.getRuntime().addShutdownHook(stopper);
    int status = process.waitFor();
    Runtime.getRuntime().removeShutdownHook(stopper);
    if (status != 0) {
      throw new CommandException("A measuring JVM ended with status " + status + "; see above");
    }
  }

  /** The other side of {@link #call}. */
  public static void main(String[] args) throws Exception {
    Path file = Path.of(args[0]);
    Task<?> task = (Task<?>) TRANSPORT.read(Files.readAllBytes(file));
    Files.write(file, TRANSPORT.write(task.call()));
  }
}
