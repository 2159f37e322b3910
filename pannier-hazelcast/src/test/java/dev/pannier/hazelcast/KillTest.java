package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Condition.field;
import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.core.HazelcastInstance;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageOptions;
import dev.pannier.storage.testkit.ManualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Three members in separate JVMs, and a client under load. Each round kills a member, and a
 * consumer that holds a message. {@code -Dkill.rounds=N} makes it longer.
 */
final class KillTest {
  private static final int ROUNDS = Integer.getInteger("kill.rounds", 1);
  private static final int MEMBERS = 3;
  private static final Duration LEASE = Duration.ofMinutes(10);

  /** Counters that all producers raise. */
  private static final List<String> SHARED = List.of("a", "b", "c");

  @SuppressWarnings("ArrayRecordComponent")
  record Job(long number, byte[] padding) {
    /** Every tenth is too large to stay in its queue's own entry. */
    static Job numbered(long number) {
      return new Job(number, new byte[number % 10 == 0 ? 5000 : 10]);
    }
  }

  private final Loopback loopback = Loopback.withMembers(MEMBERS);
  private final List<Child> members = new ArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong sequence = new AtomicLong();
  private final Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
  private final Set<Long> handled = ConcurrentHashMap.newKeySet();
  private final AtomicLong deliveries = new AtomicLong();
  private volatile boolean producing = true;
  private volatile boolean consuming = true;
  private HazelcastInstance client;

  @AfterEach
  void stop() {
    threads.shutdownNow();
    if (client != null) {
      client.shutdown();
    }
    members.forEach(Child::close);
  }

  @Test
  void losesNoPutAndNoMessage() throws Exception {
    members.add(new Child(loopback, "0"));
    members.get(0).awaitReady();
    for (int i = 1; i < MEMBERS; i++) {
      members.add(new Child(loopback, "" + i));
    }
    for (Child member : members.subList(1, MEMBERS)) {
      member.awaitReady();
    }
    client = Clusters.start(loopback.client());
    ManualClock clock = new ManualClock();
    clock.start();
    try (Storage storage =
        HazelcastStorage.on(client, Clusters.SERIALIZER, StorageOptions.defaults().clock(clock))) {
      ObjectStore<Job> store = storage.store("jobs", Job.class);
      ObjectQueue<Job> queue = storage.queue(Child.QUEUE, Job.class);
      StoreQueries queries = StoreQueries.on(client, "jobs");
      queries.addIndex("number");
      awaitWholeCluster();
      List<Future<?>> producers = new ArrayList<>();
      List<Future<?>> consumers = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        ObjectStore<Long> counters = storage.store("counters", Long.class);
        String own = "producer " + i;
        producers.add(threads.submit(() -> produce(store, queue, counters, own)));
        consumers.add(threads.submit(() -> consume(queue)));
      }

      List<Long> held = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        // The lease ends when the clock here is moved on, however slowly the consumer runs.
        try (Child consumer = Child.consumer(loopback, LEASE.multipliedBy(round + 1L))) {
          held.add(Long.valueOf(consumer.awaitReady()));
          assertThat(handled).doesNotContain(held.get(round));
        }
        clock.advance(LEASE);
        // Every other round, whichever member has the queue.
        int victim = round % 2 == 0 ? ownerOfQueue() : round / 2 % MEMBERS;
        members.get(victim).close();
        int soFar = acknowledged.size();
        Clusters.await(
            "puts go on",
            () -> acknowledged.size() > soFar + 200 || producers.stream().anyMatch(Future::isDone));
        if (round + 1 < ROUNDS) {
          members.set(victim, new Child(loopback, "" + victim));
          members.get(victim).awaitReady();
          awaitWholeCluster();
        }
      }

      producing = false;
      for (Future<?> producer : producers) {
        producer.get(); // No call may have failed.
      }
      Clusters.await("the queue is drained", () -> queue.size() == 0);
      consuming = false;
      for (Future<?> consumer : consumers) {
        consumer.get();
      }
      Map<String, Job> stored = store.getAll(acknowledged.stream().map(String::valueOf).toList());
      assertThat(stored.values().stream().map(Job::number).collect(Collectors.toSet()))
          .isEqualTo(acknowledged);
      assertThat(handled).isEqualTo(acknowledged);
      assertThat(handled).containsAll(held);
      assertThat(storage.store("counters", Long.class).getAll(SHARED).values())
          .containsOnly((long) acknowledged.size());
      assertThat(queue.deadLetters()).isEmpty();
      assertThat(queries.count(field("number").greaterThan(0)).get())
          .isEqualTo(acknowledged.size());
      System.out.printf(
          "%d rounds, %d puts and messages, %d handled twice%n",
          ROUNDS, acknowledged.size(), deliveries.get() - handled.size());
    }
  }

  private void produce(
      ObjectStore<Job> store, ObjectQueue<Job> queue, ObjectStore<Long> counters, String own) {
    for (long count = 1; producing; count++) {
      Job job = Job.numbered(sequence.incrementAndGet());
      store.put("" + job.number(), job);
      queue.put(job);
      acknowledged.add(job.number());
      assertThat(counters.update(own, old -> old == null ? 1 : old + 1)).contains(count);
      SHARED.forEach(key -> counters.update(key, old -> old == null ? 1 : old + 1));
    }
  }

  private void consume(ObjectQueue<Job> queue) {
    while (consuming) {
      queue.receive(
          Duration.ofMillis(200),
          job -> {
            handled.add(job.number());
            deliveries.incrementAndGet();
          });
    }
  }

  private int ownerOfQueue() {
    return loopback
        .ports()
        .indexOf(
            client
                .getPartitionService()
                .getPartition(Child.QUEUE)
                .getOwner()
                .getAddress()
                .getPort());
  }

  private void awaitWholeCluster() {
    Clusters.await(
        "every partition has a backup",
        () ->
            client.getCluster().getMembers().size() == MEMBERS
                && members.stream().allMatch(Child::isClusterSafe));
  }
}
