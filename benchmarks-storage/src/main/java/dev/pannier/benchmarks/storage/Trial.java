package dev.pannier.benchmarks.storage;

import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.workload.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Returns the median rate for each structure and number of threads, from one new JVM. */
record Trial(
    Setup setup,
    List<Setup.Structure> structures,
    Workload workload,
    List<Integer> threadCounts,
    Duration slice,
    String directory)
    implements Jvm.Task<List<Double>> {

  private static final int SLICES = 3;

  @Override
  public List<Double> call() throws Exception {
    List<Double> medians = new ArrayList<>();
    for (Setup.Structure structure : structures) {
      Path own = Files.createDirectory(Path.of(directory, structure.name()));
      try (Subject subject = setup.open(structure, workload, own)) {
        Load load = new Load(subject, workload);
        // One thread first, which leaves a core to the JIT compiler.
        load.slice(1, slice);
        for (int threads : threadCounts) {
          load.slice(threads, slice);
          List<Double> rates = new ArrayList<>();
          for (int i = 0; i < SLICES; i++) {
            rates.add(load.slice(threads, slice));
          }
          medians.add(Load.median(rates));
        }
      }
    }
    return medians;
  }
}
