package dev.pannier.benchmarks.harness;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.workload.Workload;
import java.util.Arrays;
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
      serializer = entrant.serializerFor(workload);
      values = workload.newValues();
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
