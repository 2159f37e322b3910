package dev.pannier.benchmarks.harness;

import java.util.Locale;

/** What is timed. */
public enum Operation {
  ROUND_TRIP("roundTrip"),
  WRITE("write"),
  READ("read");

  /** The method of {@link SerializerBenchmark}. */
  final String method;

  Operation(String method) {
    this.method = method;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
