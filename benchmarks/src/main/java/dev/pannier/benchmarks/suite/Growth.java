package dev.pannier.benchmarks.suite;

import dev.pannier.ObjectSerializer;
import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Allocation;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.model.Cart;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Measures time and allocated memory for ever longer lists of carts. */
record Growth(List<Integer> cartCounts) implements Jvm.Task<List<Growth.Step>> {
  static final int ROUNDS = 5;
  static final List<String> JVM_ARGS = List.of("-Xms4g", "-Xmx4g");

  private static final int WARM_UP_STEPS = 20;

  record Cost(double nanos, double allocated) implements Serializable {
    static Cost soFar() {
      return new Cost((double) System.nanoTime(), (double) Allocation.soFar());
    }

    Cost since(Cost start) {
      return new Cost(nanos - start.nanos, allocated - start.allocated);
    }

    Cost orFaster(Cost other) {
      return nanos <= other.nanos ? this : other;
    }
  }

  record Step(double bytes, Cost write, Cost read) implements Serializable {}

  @Override
  public List<Step> call() {
    ObjectSerializer serializer = Contender.pannierBuilder().build();
    for (int i = 0; i < WARM_UP_STEPS; i++) {
      measure(serializer, cartCounts.get(0));
    }
    List<Step> steps = new ArrayList<>();
    for (int cartCount : cartCounts) {
      System.err.println(cartCount + " carts");
      steps.add(measure(serializer, cartCount));
    }
    return steps;
  }

  private static Step measure(ObjectSerializer serializer, int cartCount) {
    List<Cart> carts = Cart.randomList(new Random(1), cartCount);
    long checksum = checksum(carts);
    Cost write = new Cost(Double.MAX_VALUE, 0);
    Cost read = write;
    int size = 0;
    for (int round = 0; round < ROUNDS; round++) {
      // Collecting the garbage of earlier rounds is no part of this one.
      System.gc();
      Cost start = Cost.soFar();
      byte[] message = serializer.serialize(carts);
      Cost written = Cost.soFar();
      carts = serializer.deserialize(message);
      read = read.orFaster(Cost.soFar().since(written));
      write = write.orFaster(written.since(start));
      size = message.length;
    }
    if (checksum(carts) != checksum) {
      throw new IllegalStateException("The carts that were read differ from those written");
    }
    return new Step(size, write, read);
  }

  /** Comparing object by object would take more memory than the benchmark does. */
  private static long checksum(List<Cart> carts) {
    return carts.stream().mapToLong(c -> c.toString().hashCode()).reduce(0, (a, b) -> 31 * a + b);
  }
}
