package dev.pannier.benchmarks.harness;

import com.sun.management.ThreadMXBean;
import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import org.jspecify.annotations.Nullable;

/**
 * Counts the bytes that a contender's round trips allocate. It leaves out what it cannot do.
 *
 * @param withFloor whether to measure the floor too, which takes two full collections a workload
 */
public record Allocation(Contender contender, List<Workload> workloads, boolean withFloor)
    implements Jvm.Task<Map<Workload, Allocation.Usage>> {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final Duration SLICE = Duration.ofMillis(60);
  private static final int SLICES = 3;
  private static final int UNPRIMED_SLICES = 60;

  /** Bytes for one round trip. */
  public record Usage(double allocated, @Nullable Floor floor) implements Serializable {}

  /** Returns the bytes that this thread has allocated. */
  public static long soFar() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }

  @Override
  public Map<Workload, Usage> call() throws IOException, JMException {
    Entrant entrant = Entrant.of(contender);
    entrant.prime();
    Map<Workload, Usage> usages = new EnumMap<>(Workload.class);
    for (Workload workload : workloads) {
      if (entrant.fault(workload).isEmpty()) {
        Serializer serializer = entrant.serializerFor(workload);
        usages.put(
            workload,
            new Usage(
                allocated(serializer, workload),
                withFloor ? Floor.of(serializer, workload) : null));
      }
    }
    return usages;
  }

  /** The least counts, since the JIT compiler may still be removing allocations. */
  private static double allocated(Serializer serializer, Workload workload) {
    Object[] values = workload.newValues();
    double least = Double.MAX_VALUE;
    for (int i = Workload.all().contains(workload) ? SLICES : UNPRIMED_SLICES; i > 0; i--) {
      long start = soFar();
      long trips = Entrant.roundTripFor(SLICE, serializer, values);
      least = Math.min(least, (double) (soFar() - start) / trips);
    }
    return least;
  }
}
