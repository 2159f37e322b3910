package dev.pannier.benchmarks.hazelcast;

import static java.util.Objects.requireNonNull;

import com.hazelcast.collection.IQueue;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import dev.pannier.ObjectSerializer;
import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.model.Cart;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import dev.pannier.hazelcast.HazelcastStorage;
import dev.pannier.hazelcast.Loopback;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Two members and values of about 1 MB. A transaction stores a value and fetches it again, or puts
 * it on a queue and takes it off; the next one writes what it read.
 */
record Transactions(int runs) implements Jvm.Task<String> {
  private static final int THREADS = Integer.getInteger("threads", 8);
  private static final int KEYS = 16;
  private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long WARM_UP_NANOS = TimeUnit.SECONDS.toNanos(4);
  private static final int WARM_UP_RUNS = 1;

  private interface Transaction {
    Object run(String key, Object value) throws Exception;
  }

  private static final class Meter {
    final Transaction transaction;
    final AtomicInteger count = new AtomicInteger();
    double perSecond;

    Meter(Transaction transaction) {
      this.transaction = transaction;
    }
  }

  private record Entrant(String label, Meter queue, Meter store) {}

  @Override
  public String call() throws Exception {
    Loopback loopback = Loopback.withMembers(2);
    HazelcastInstance member = HazelcastSuite.start(loopback.member(0));
    HazelcastSuite.start(loopback.member(1));
    List<Entrant> entrants = new ArrayList<>(List.of(plain(member)));
    Storage storage = HazelcastStorage.on(member, Contender.pannierBuilder().build());
    for (String format : listed("formats", "pannier,kryo,java")) {
      for (String compression : listed("compressions", "none,lz4,zstd,deflate,gzip")) {
        ObjectSerializer serializer =
            Contender.pannierBuilder().format(format).compression(compression).build();
        entrants.add(stored(format + ", " + compression, storage.withSerializer(serializer)));
      }
    }
    Object value = Basket.Many.of(Cart.randomList(new Random(1), 8_000));
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      // Large values make too few calls for the JIT to finish with Hazelcast's own code.
      Object small = Basket.Many.of(Cart.randomList(new Random(1), 50));
      for (Entrant entrant : entrants.subList(0, 2)) {
        for (Meter meter : List.of(entrant.queue, entrant.store)) {
          slice(meter, small, System.nanoTime() + WARM_UP_NANOS);
        }
      }
      for (int run = -WARM_UP_RUNS; run < runs; run++) {
        for (Entrant entrant : entrants) {
          // The first two rows are the headline, so they get more time.
          long nanos = entrants.indexOf(entrant) < 2 ? 5 * SLICE_NANOS : SLICE_NANOS;
          for (Meter meter : List.of(entrant.queue, entrant.store)) {
            long start = System.nanoTime();
            int done = 0;
            for (Future<Integer> count :
                threads.invokeAll(
                    Collections.<Callable<Integer>>nCopies(
                        THREADS, () -> slice(meter, value, start + nanos)))) {
              done += count.get();
            }
            meter.perSecond += run < 0 ? 0 : done * 1e9 / (System.nanoTime() - start) / runs;
          }
        }
      }
    } finally {
      threads.shutdown();
      storage.close();
      Hazelcast.shutdownAll();
    }
    return report(entrants);
  }

  private static List<String> listed(String property, String all) {
    return List.of(System.getProperty(property, all).strip().split("\\s*,\\s*"));
  }

  private static int slice(Meter meter, Object first, long end) throws Exception {
    Object value = first;
    int done = 0;
    while (System.nanoTime() - end < 0) {
      value = meter.transaction.run("k" + meter.count.incrementAndGet() % KEYS, value);
      done++;
    }
    return done;
  }

  /** There is a queue for each key, so that queues too are on both members. */
  private static Entrant plain(HazelcastInstance member) {
    IMap<String, Object> map = member.getMap("plain");
    Map<String, IQueue<Object>> queues = byKey(member::getQueue);
    return new Entrant(
        "`IQueue`, `IMap`, Java serialization",
        new Meter(
            (key, value) -> {
              IQueue<Object> queue = requireNonNull(queues.get(key));
              queue.put(value);
              return queue.take();
            }),
        new Meter(
            (key, value) -> {
              map.set(key, value);
              return requireNonNull(map.get(key));
            }));
  }

  private static Entrant stored(String label, Storage storage) {
    ObjectStore<Object> store = storage.store("carts", Object.class);
    Map<String, ObjectQueue<Object>> queues = byKey(name -> storage.queue(name, Object.class));
    return new Entrant(
        label,
        new Meter(
            (key, value) -> {
              ObjectQueue<Object> queue = requireNonNull(queues.get(key));
              queue.put(value);
              return queue.poll(Duration.ofMinutes(1)).orElseThrow();
            }),
        new Meter(
            (key, value) -> {
              store.put(key, value);
              return store.get(key).orElseThrow();
            }));
  }

  private static <Q> Map<String, Q> byKey(Function<String, Q> queue) {
    return IntStream.range(0, KEYS)
        .mapToObj(i -> "k" + i)
        .collect(Collectors.toMap(key -> key, queue));
  }

  private static String report(List<Entrant> entrants) {
    Table table =
        new Table(
            1,
            List.of(
                "", "Queue, per s", "Store, per s", "Queue, times plain", "Store, times plain"));
    Entrant plain = entrants.get(0);
    for (Entrant entrant : entrants) {
      table.add(
          List.of(
              entrant.label,
              Figures.count(entrant.queue.perSecond),
              Figures.count(entrant.store.perSecond),
              Figures.ratio(entrant.queue.perSecond / plain.queue.perSecond),
              Figures.ratio(entrant.store.perSecond / plain.store.perSecond)));
    }
    return "Two members, %d threads, `carts1m`; transactions of one write and one read.%n%n%s"
        .formatted(THREADS, table);
  }
}
