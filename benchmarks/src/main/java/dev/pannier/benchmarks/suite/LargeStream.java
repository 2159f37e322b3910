package dev.pannier.benchmarks.suite;

import dev.pannier.ObjectSerializer;
import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Jvm;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes or reads 1 GiB of primitive arrays and returns the time. The proof is that the JVM
 * survives, since its heap has no room for a buffer of even one of the arrays.
 */
record LargeStream(String file, boolean write) implements Jvm.Task<Long> {
  static final int VALUE_MIB = 1024;
  static final int HEAP_MIB = VALUE_MIB + 60;

  private static final int ARRAYS = 16;
  private static final int LONGS_PER_ARRAY = VALUE_MIB / ARRAYS * (1 << 20) / Long.BYTES;

  /** A small young generation leaves nearly all of the heap to the value. */
  static final List<String> JVM_ARGS =
      List.of("-Xms" + HEAP_MIB + "m", "-Xmx" + HEAP_MIB + "m", "-Xmn8m");

  @Override
  public Long call() throws IOException {
    ObjectSerializer serializer =
        Contender.pannierBuilder().maxMessageSize(2L << 30).maxAllocation(2L << 30).build();
    return write ? write(serializer) : read(serializer);
  }

  private long write(ObjectSerializer serializer) throws IOException {
    long[][] value = new long[ARRAYS][LONGS_PER_ARRAY];
    SplittableRandom random = new SplittableRandom(1);
    for (long[] array : value) {
      Arrays.setAll(array, i -> random.nextLong());
    }
    long start = System.nanoTime();
    try (OutputStream out = Files.newOutputStream(Path.of(file))) {
      serializer.serialize(value, out);
    }
    return System.nanoTime() - start;
  }

  private long read(ObjectSerializer serializer) throws IOException {
    long start = System.nanoTime();
    long[][] copy = serializer.deserialize(Files.newInputStream(Path.of(file)), long[][].class);
    long nanos = System.nanoTime() - start;

    SplittableRandom random = new SplittableRandom(1);
    boolean same = copy.length == ARRAYS;
    for (long[] array : copy) {
      same &= array.length == LONGS_PER_ARRAY;
      for (long element : array) {
        same &= element == random.nextLong();
      }
    }
    if (!same) {
      throw new IllegalStateException("The arrays that were read differ from those written");
    }
    return nanos;
  }
}
