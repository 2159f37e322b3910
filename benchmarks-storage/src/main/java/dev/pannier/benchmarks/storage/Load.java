package dev.pannier.benchmarks.storage;

import dev.pannier.benchmarks.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Threads that run transactions, each writing the objects that it read before. */
final class Load {
  private final Subject subject;
  private final Object[] values;
  private int slices;

  Load(Subject subject, Workload workload) throws Exception {
    this.subject = subject;
    this.values = workload.newValues();
    if (!subject.transact("check", values[0]).toString().equals(values[0].toString())) {
      throw new IllegalStateException("The value came back changed");
    }
  }

  /** Returns transactions per second, counting the time until the last one has ended. */
  double slice(int threads, Duration time) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      long start = System.nanoTime();
      List<Future<Long>> counts = new ArrayList<>();
      for (int thread = 0; thread < threads; thread++) {
        String keys = slices + "-" + thread + "-";
        counts.add(pool.submit(() -> run(keys, start + time.toNanos())));
      }
      long total = 0;
      for (Future<Long> count : counts) {
        total += count.get();
      }
      double rate = total * 1e9 / (System.nanoTime() - start);
      slices++;
      subject.tidy();
      return rate;
    } finally {
      pool.shutdown();
    }
  }

  private long run(String keys, long end) throws Exception {
    Object[] own = values.clone();
    long count = 0;
    for (; System.nanoTime() - end < 0; count++) {
      int slot = (int) (count % own.length);
      own[slot] = subject.transact(keys + count, own[slot]);
    }
    return count;
  }

  static double median(List<Double> rates) {
    return rates.stream().sorted().toList().get(rates.size() / 2);
  }
}
