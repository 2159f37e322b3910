package dev.pannier.benchmarks.harness;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.contender.Serializer;
import dev.pannier.benchmarks.workload.NextVersionLoader;
import dev.pannier.benchmarks.workload.Workload;
import dev.pannier.cli.check.CopyCheck;
import dev.pannier.cli.text.Failures;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A contender in this JVM. As in an application, one serializer lives as long as the JVM and serves
 * all workloads; only changed classes, and cycles in a fastest mode, need another.
 */
public final class Entrant {
  private static final Map<Contender, Entrant> ENTRANTS = new EnumMap<>(Contender.class);
  private static final Duration PRIMING = Duration.ofSeconds(3);
  private static final Duration PRIMING_TURN = Duration.ofMillis(10);

  private final Contender contender;
  private final Map<Boolean, Serializer> byCycles = new HashMap<>();
  private final Map<Workload, Serializer> serializers = new EnumMap<>(Workload.class);
  private final Map<Cell, Optional<String>> faults = new HashMap<>();
  private boolean primed;

  private Entrant(Contender contender) {
    this.contender = contender;
  }

  public static synchronized Entrant of(Contender contender) {
    return ENTRANTS.computeIfAbsent(contender, Entrant::new);
  }

  /** Returns why the contender cannot do {@code workload}, or empty if its copies are right. */
  public Optional<String> fault(Workload workload) {
    return fault(workload, Operation.ROUND_TRIP);
  }

  /** Like {@link #fault(Workload)}, for the way that {@code operation} takes. */
  Optional<String> fault(Workload workload, Operation operation) {
    Operation way = Operation.plain().contains(operation) ? Operation.ROUND_TRIP : operation;
    return faults.computeIfAbsent(
        new Cell(contender, workload, way), cell -> findFault(workload, way));
  }

  /** Returns the mean size of the messages that round trips write. */
  public double meanBytes(Workload workload) {
    Serializer serializer = serializerFor(workload);
    return Arrays.stream(workload.newValues())
        .mapToInt(value -> serializer.write(serializer.roundTrip(value)).length)
        .average()
        .orElseThrow();
  }

  synchronized Serializer serializerFor(Workload workload) {
    return serializers.computeIfAbsent(workload, this::create);
  }

  /** Runs all the workloads in turn, so that the JIT compiler cannot specialize in one. */
  synchronized void prime() {
    if (primed) {
      return;
    }
    primed = true;
    Map<Workload, Object[]> values = new EnumMap<>(Workload.class);
    for (Workload workload : Workload.all()) {
      if (fault(workload).isEmpty()) {
        values.put(workload, workload.newValues());
      }
    }
    long end = System.nanoTime() + PRIMING.toNanos();
    while (System.nanoTime() - end < 0) {
      values.forEach((workload, some) -> roundTripFor(PRIMING_TURN, serializerFor(workload), some));
    }
  }

  /** Goes through the values for at least {@code time}, and returns the number of round trips. */
  static long roundTripFor(Duration time, Serializer serializer, Object[] values) {
    long trips = 0;
    long end = System.nanoTime() + time.toNanos();
    do {
      roundTripAll(serializer, values);
      trips += values.length;
    } while (System.nanoTime() - end < 0);
    return trips;
  }

  /** Replaces each value with its copy, so that the next pass writes objects that are new. */
  static void roundTripAll(Serializer serializer, Object[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = serializer.roundTrip(values[i]);
    }
  }

  private Serializer create(Workload workload) {
    Serializer shared =
        byCycles.computeIfAbsent(
            contender.isFastestMode() && workload.hasCycles(),
            cycles -> contender.create(Entrant.class.getClassLoader(), cycles));
    return workload == Workload.CHANGED
        ? new RollingDeploy(shared, contender.create(new NextVersionLoader(), false))
        : shared;
  }

  private Optional<String> findFault(Workload workload, Operation operation) {
    if (workload == Workload.CHANGED && contender.isFastestMode()) {
      return Optional.of("this mode gives up reading changed classes");
    }
    if (workload.isExtra() && contender.isFastestMode()) {
      return Optional.of(
          "this mode needs registration, which further and unseen classes do not get");
    }
    if (operation.sharesSerializer()
        && (!contender.isThreadSafe() || workload == Workload.CHANGED)) {
      return Optional.of("not set up for threads");
    }
    if (operation == Operation.VIRTUAL_THREADS && Runtime.version().feature() < 21) {
      return Optional.of("virtual threads need --jdk with Java 21 or later");
    }
    try {
      Serializer serializer = operation.route(serializerFor(workload));
      for (Object value : operation.newValues(workload)) {
        // Two trips, since a benchmark writes copies, and changed classes go there and back.
        Object copy = serializer.roundTrip(value);
        Optional<String> difference =
            difference(workload, value, copy)
                .or(() -> difference(workload, value, serializer.read(serializer.write(copy))));
        if (difference.isPresent()) {
          return difference;
        }
      }
      return Optional.empty();
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      return Optional.of(Failures.describe(e));
    }
  }

  private static Optional<String> difference(Workload workload, Object value, Object copy) {
    return CopyCheck.difference(workload.checkedPart(value), workload.checkedPart(copy))
        .map(difference -> "wrong copy: " + difference);
  }
}
