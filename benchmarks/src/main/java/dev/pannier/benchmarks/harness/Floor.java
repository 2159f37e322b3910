package dev.pannier.benchmarks.harness;

import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that one round trip cannot do without.
 *
 * @param result what the copy alone keeps alive, so not enum constants or cached boxes
 * @param array the message, as an array on the heap
 * @param references a table of the value's objects, for each direction
 */
public record Floor(double result, double array, double references) implements Serializable {
  private static final int BYTES_PER_REFERENCE = 4;
  private static final long ARRAY_HEADER = 16;
  private static final long ALIGNMENT = 8;

  /** So much is kept alive that what else changes on the heap does not show. */
  private static final long SAMPLE_BYTES = 4 << 20;

  public double total() {
    return result + array + references;
  }

  static Floor of(Serializer serializer, Workload workload) throws IOException, JMException {
    Object[] values = workload.newValues();
    // Copies, since a message may depend on which equal values are one object.
    Entrant.roundTripAll(serializer, values);
    long objects = 0;
    long arrays = 0;
    for (Object value : values) {
      objects += ObjectCounter.count(value);
      arrays += sizeOf(serializer.write(value));
    }
    int copies = values.length * (int) (1 + SAMPLE_BYTES / arrays);
    return new Floor(
        meanSize(copies, i -> serializer.roundTrip(values[i % values.length])),
        (double) arrays / values.length,
        2.0 * BYTES_PER_REFERENCE * objects / values.length);
  }

  private static long sizeOf(byte[] array) {
    return (ARRAY_HEADER + array.length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  }

  /** Returns how much the live heap shrinks when {@code count} new objects are let go, for each. */
  static double meanSize(int count, IntFunction<Object> factory) throws JMException {
    @Nullable Object[] kept = new Object[count];
    Arrays.setAll(kept, factory);
    try {
      long with = liveBytes();
      Arrays.fill(kept, null);
      return (double) (with - liveBytes()) / count;
    } finally {
      Reference.reachabilityFence(kept);
      Reference.reachabilityFence(factory);
    }
  }

  /** The JVM's histogram of classes follows a full collection, and ends with the total size. */
  private static long liveBytes() throws JMException {
    String histogram =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()})
            .toString()
            .strip();
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
  }

  /** Counts as Java serialization does: strings and boxes, but not the insides of a collection. */
  static final class ObjectCounter extends ObjectOutputStream {
    private int count;

    private ObjectCounter() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    static int count(Object value) throws IOException {
      try (ObjectCounter counter = new ObjectCounter()) {
        counter.writeObject(value);
        return counter.count;
      }
    }

    @Override
    protected Object replaceObject(Object object) {
      if (!(object instanceof Enum)) {
        count++;
      }
      return object instanceof Optional<?> optional ? optional.stream().toArray() : object;
    }
  }
}
