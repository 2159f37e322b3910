package dev.pannier.benchmarks.harness;

import dev.pannier.benchmarks.contender.FullSerializer;
import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.contender.ThroughStreams;
import dev.pannier.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** What is timed. Those after {@link #READ} are round trips by another way. */
public enum Operation {
  ROUND_TRIP,
  WRITE,
  READ,

  STREAMS,
  COPY,
  FILES,
  /** Many platform threads on one serializer. */
  THREADS,
  /** A new virtual thread for each round trip. */
  VIRTUAL_THREADS;

  public static final int THREAD_COUNT = 16;

  /** How often each thread goes through its values at a time, so that waking it hardly counts. */
  static final int THREAD_PASSES = 4;

  /** More would outlast a slice, since each is synced twice. */
  private static final int MAX_FILES = 16;

  /** Returns the operations on byte arrays in one thread. */
  public static List<Operation> plain() {
    return List.of(ROUND_TRIP, WRITE, READ);
  }

  /** Returns a plain round trip, then the other ways to make one. */
  public static List<Operation> roundTrips() {
    return List.of(ROUND_TRIP, STREAMS, COPY, FILES, THREADS, VIRTUAL_THREADS);
  }

  /** Returns the method of {@link SerializerBenchmark}. */
  String method() {
    return switch (this) {
      case WRITE -> "write";
      case READ -> "read";
      case THREADS -> "platformThreads";
      case VIRTUAL_THREADS -> "virtualThreads";
      default -> "roundTrip";
    };
  }

  boolean sharesSerializer() {
    return this == THREADS || this == VIRTUAL_THREADS;
  }

  int valueCount(Workload workload) {
    return Math.min(workload.valueCount(), this == FILES ? MAX_FILES : Integer.MAX_VALUE);
  }

  int countPerInvocation(Workload workload) {
    return valueCount(workload) * (this == THREADS ? THREAD_COUNT * THREAD_PASSES : 1);
  }

  Object[] newValues(Workload workload) {
    return Arrays.copyOf(workload.newValues(), valueCount(workload));
  }

  /** Returns a serializer whose {@code roundTrip} goes this way. */
  Serializer route(Serializer serializer) {
    return switch (this) {
      case STREAMS -> new ThroughStreams(full(serializer));
      case COPY -> new Detour(serializer, full(serializer)::copy);
      case FILES -> new Detour(serializer, throughFile(full(serializer)));
      default -> serializer;
    };
  }

  private FullSerializer full(Serializer serializer) {
    if (serializer instanceof FullSerializer full) {
      return full;
    }
    throw new UnsupportedOperationException("not set up for " + this);
  }

  private static UnaryOperator<Object> throughFile(FullSerializer serializer) {
    Path file =
        Path.of(
            System.getProperty("java.io.tmpdir"),
            "pannier-benchmark-" + UUID.randomUUID() + ".bin");
    file.toFile().deleteOnExit();
    return value -> {
      try {
        serializer.writeFile(value, file);
        return serializer.readFile(file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private record Detour(Serializer arrays, UnaryOperator<Object> way) implements Serializer {
    @Override
    public byte[] write(Object value) {
      return arrays.write(value);
    }

    @Override
    public Object read(byte[] message) {
      return arrays.read(message);
    }

    @Override
    public Object roundTrip(Object value) {
      return way.apply(value);
    }
  }
}
