package dev.pannier.benchmarks.harness;

import dev.pannier.benchmarks.workload.Workload;
import java.io.Serializable;
import java.util.List;

/**
 * How cells are measured.
 *
 * @param forks JVMs for each contender
 * @param slices timed slices for each cell in each JVM
 * @param clean whether each cell gets a JVM that has run nothing else
 * @param profilers JMH profilers, each as for JMH's {@code -prof}
 */
public record Procedure(int forks, int slices, boolean clean, List<String> profilers)
    implements Serializable {
  public static final int SLICE_MILLIS = 200;

  /** Profilers may attach to a JVM or set its options, which takes one that JMH started. */
  boolean jvmPerCell() {
    return clean || !profilers.isEmpty();
  }

  /** Returns the untimed slices. A primed JVM has compiled most of the code already. */
  int warmUpSlices(Workload workload, boolean plain) {
    if (workload.isExtra()) {
      // Compiling the code for a wide class takes seconds, and until then it is many times slower.
      return 20;
    }
    return clean ? 10 : jvmPerCell() || !plain ? 5 : 1;
  }

  /** Returns a sentence for the reader of the figures. */
  public String describe() {
    return "Each time is the best of %d slices of %d ms, in %s%s."
        .formatted(
            forks * slices,
            SLICE_MILLIS,
            forks == 1 ? "one JVM" : forks + " JVMs",
            clean ? " that ran nothing else" : " that first ran the core and wide workloads");
  }
}
