package dev.pannier.benchmarks.rewrite;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import dev.pannier.cli.check.CopyCheck;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The timed code: one Kryo with registered classes, and buffers that are used again. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(RewriteBenchmark.VALUES)
@SuppressWarnings("NullAway.Init") // JMH fills the states.
public class RewriteBenchmark {
  static final int VALUES = 1024;

  /** What is serialized. */
  public enum Shape {
    CHILD,
    ORDER
  }

  /** A Kryo and the values that it works on. */
  @State(Scope.Thread)
  public static class Work {
    @Param("ORDER")
    public Shape shape;

    @Param("false")
    public boolean references;

    @Param("true")
    public boolean rewritten;

    private final Kryo kryo = new Kryo();
    private final Output output = new Output(4096);
    private final Input input = new Input();
    private Object[] values;
    private byte[][] messages;
    private Class<?> type;

    @Setup
    public void prepare() {
      kryo.setReferences(references);
      Stream.of(ArrayList.class, Date.class, Model.Status.class).forEach(kryo::register);
      for (Class<?> model : Model.REWRITTEN) {
        if (!rewritten) {
          kryo.register(model, new FieldSerializer<>(kryo, model));
        } else if (kryo.register(model).getSerializer() instanceof FieldSerializer) {
          throw new IllegalStateException(model + " was not rewritten. Build it with Maven.");
        }
      }
      Random random = new Random(1);
      values = new Object[VALUES];
      Arrays.setAll(
          values, i -> shape == Shape.CHILD ? Model.employee(random) : Model.order(random));
      type = values[0].getClass();
      messages = new byte[VALUES][];
      for (int i = 0; i < VALUES; i++) {
        CopyCheck.difference(values[i], roundTrip(values[i]))
            .ifPresent(
                difference -> {
                  throw new IllegalStateException("Wrong copy: " + difference);
                });
        messages[i] = output.toBytes();
      }
    }

    double meanBytes() {
      return Arrays.stream(messages).mapToInt(message -> message.length).average().orElseThrow();
    }

    private int write(Object value) {
      output.reset();
      kryo.writeObject(output, value);
      return output.position();
    }

    private Object read(byte[] bytes, int length) {
      input.setBuffer(bytes, 0, length);
      return kryo.readObject(input, type);
    }

    private Object roundTrip(Object value) {
      return read(output.getBuffer(), write(value));
    }
  }

  /** Writing an object again would hide the cost of its identity hash. */
  @State(Scope.Thread)
  public static class NewValues {
    @Setup(Level.Invocation)
    public void renew(Work work) {
      Arrays.setAll(work.values, i -> work.read(work.messages[i], work.messages[i].length));
    }
  }

  @Benchmark
  public void roundTrip(Work work) {
    for (int i = 0; i < VALUES; i++) {
      work.values[i] = work.roundTrip(work.values[i]);
    }
  }

  @Benchmark
  public void write(Work work, NewValues renewed, Blackhole sink) {
    for (Object value : work.values) {
      sink.consume(work.write(value));
    }
  }

  @Benchmark
  public void read(Work work, Blackhole sink) {
    for (byte[] message : work.messages) {
      sink.consume(work.read(message, message.length));
    }
  }
}
