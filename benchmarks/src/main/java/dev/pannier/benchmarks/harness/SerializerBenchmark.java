package dev.pannier.benchmarks.harness;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.workload.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** The timed code. One invocation goes through all the values of a workload. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills the states.
public class SerializerBenchmark {

  /** A contender and the values that it works on. */
  @State(Scope.Thread)
  public static class Work {
    @Param("PANNIER")
    public Contender contender;

    @Param("CART")
    public Workload workload;

    @Param("ROUND_TRIP")
    public Operation operation = Operation.ROUND_TRIP;

    @Param("true")
    public boolean primed;

    Serializer serializer;
    Object[] values;
    byte[][] messages;

    @Setup
    public void prepare() {
      Entrant entrant = Entrant.of(contender);
      if (primed) {
        entrant.prime();
      }
      serializer = operation.route(entrant.serializerFor(workload));
      values = operation.newValues(workload);
      Entrant.roundTripAll(serializer, values);
      messages = Arrays.stream(values).map(serializer::write).toArray(byte[][]::new);
    }
  }

  /** Replaces the values between invocations: writing an object again hides its identity hash. */
  @State(Scope.Thread)
  public static class FreshValues {
    @Setup(Level.Invocation)
    public void renew(Work work) {
      for (int i = 0; i < work.values.length; i++) {
        work.values[i] = work.serializer.read(work.messages[i]);
      }
    }
  }

  /** Starts a virtual thread for each task. The module is compiled for Java 17, which has none. */
  @State(Scope.Thread)
  public static class VirtualThreads {
    ExecutorService executor;

    @Setup
    public void start() throws ReflectiveOperationException {
      executor =
          (ExecutorService)
              Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    @TearDown
    public void stop() {
      executor.shutdown();
    }
  }

  /**
   * Threads with values of their own. One clock times them all: JMH's threads each keep their own,
   * and with more threads than cores their rates add up to more than the cores can do.
   */
  @State(Scope.Thread)
  public static class PlatformThreads {
    ExecutorService executor;
    final List<Callable<Object>> tasks = new ArrayList<>();

    @Setup
    public void start(Work work) {
      executor = Executors.newFixedThreadPool(Operation.THREAD_COUNT);
      for (int thread = 0; thread < Operation.THREAD_COUNT; thread++) {
        Object[] values = work.operation.newValues(work.workload);
        tasks.add(
            () -> {
              for (int pass = 0; pass < Operation.THREAD_PASSES; pass++) {
                Entrant.roundTripAll(work.serializer, values);
              }
              return values;
            });
      }
    }

    @TearDown
    public void stop() {
      executor.shutdown();
    }
  }

  @Benchmark
  public void platformThreads(PlatformThreads threads)
      throws ExecutionException, InterruptedException {
    for (Future<Object> task : threads.executor.invokeAll(threads.tasks)) {
      task.get();
    }
  }

  @Benchmark
  public void virtualThreads(Work work, VirtualThreads threads)
      throws ExecutionException, InterruptedException {
    List<Future<Object>> copies = new ArrayList<>(work.values.length);
    for (Object value : work.values) {
      copies.add(threads.executor.submit(() -> work.serializer.roundTrip(value)));
    }
    // From the last, so that this thread sleeps about once and leaves the cores to the others.
    for (int i = work.values.length - 1; i >= 0; i--) {
      work.values[i] = copies.get(i).get();
    }
  }

  @Benchmark
  public void roundTrip(Work work) {
    Entrant.roundTripAll(work.serializer, work.values);
  }

  @Benchmark
  public void write(Work work, FreshValues fresh, Blackhole sink) {
    for (Object value : work.values) {
      sink.consume(work.serializer.write(value));
    }
  }

  @Benchmark
  public void read(Work work, Blackhole sink) {
    for (byte[] message : work.messages) {
      sink.consume(work.serializer.read(message));
    }
  }
}
