package dev.pannier.benchmarks.harness;

import java.io.Serializable;

/** What came of asking a contender to do a workload. */
public sealed interface Outcome extends Serializable {

  /** The time and the mean message size for one value. */
  record Timed(double nanos, double bytes) implements Outcome {}

  /** The contender failed or made a wrong copy, so it was not timed. */
  record Unable(String reason) implements Outcome {}
}
