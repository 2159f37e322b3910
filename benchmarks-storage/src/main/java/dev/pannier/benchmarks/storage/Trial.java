package dev.pannier.benchmarks.storage;

import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Returns the median rate for each setup, structure and number of threads, from one new JVM. */
record Trial(
    List<Setup> setups,
    List<Setup.Structure> structures,
    Workload workload,
    List<Integer> threadCounts,
    Duration slice,
    String directory)
    implements Jvm.Task<List<Double>> {

  private static final int SLICES = 3;
  private static final Duration WARM_UP = Duration.ofMillis(800);

  @Override
  public List<Double> call() throws Exception {
    List<Double> medians = new ArrayList<>();
    for (Setup setup : setups) {
      for (Setup.Structure structure : structures) {
        try (Scratch own = new Scratch(Path.of(directory));
            Subject subject = setup.open(structure, workload, Path.of(own.renew()))) {
          Load load = new Load(subject, workload);
          if (medians.isEmpty()) {
            // One thread first, which leaves a core to the JIT compiler.
            load.slice(1, WARM_UP);
          }
          for (int threads : threadCounts) {
            medians.add(median(load, threads));
          }
        }
      }
    }
    return medians;
  }

  private double median(Load load, int threads) throws Exception {
    load.slice(threads, slice);
    List<Double> rates = new ArrayList<>();
    for (int i = 0; i < SLICES; i++) {
      rates.add(load.slice(threads, slice));
    }
    return Load.median(rates);
  }
}
