package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Clusters.resultOf;
import static dev.pannier.hazelcast.Clusters.startWaiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.config.Config;
import com.hazelcast.config.MapConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import com.hazelcast.map.IMap;
import com.hazelcast.map.impl.MapService;
import com.sun.management.ThreadMXBean;
import dev.pannier.hazelcast.internal.queue.ClusterQueue;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageException;
import dev.pannier.storage.StorageOptions;
import dev.pannier.storage.StoreOptions;
import dev.pannier.storage.testkit.ManualClock;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What only a cluster has: several processes, members, and space to give back. */
@Timeout(300)
final class ClusterStorageTest {

  private final HazelcastInstance member = Clusters.Shared.MEMBER;
  private final Storage here =
      Clusters.empty(Clusters.Shared.CLIENT, Clusters.SERIALIZER, StorageOptions.defaults());
  private final Storage there = HazelcastStorage.on(member, Clusters.SERIALIZER);
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void close() {
    here.close();
    there.close();
    threads.shutdownNow();
  }

  private static Map<String, Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().collect(Collectors.toMap(i -> "k" + i, i -> i));
  }

  @Test
  void spreadsAStoreOverAllMembersWithABackup() {
    here.store("spread@one", Integer.class).putAll(numbers(1000));
    for (HazelcastInstance each : List.of(member, Clusters.Shared.OTHER_MEMBER)) {
      var stats = each.getMap("pannier.store.spread%0040one").getLocalMapStats();
      assertThat(stats.getOwnedEntryCount()).isBetween(300L, 700L);
      assertThat(stats.getOwnedEntryCount() + stats.getBackupEntryCount()).isEqualTo(1000);
    }
  }

  @Test
  void wakesWaitersOfAnotherProcess() throws Exception {
    ObjectQueue<Integer> queue =
        here.queue("q", Integer.class, QueueOptions.defaults().capacity(1));
    ObjectQueue<Integer> remote = there.queue("q", Integer.class);
    Future<Optional<Integer>> consumer = startWaiting(queue::poll);
    remote.put(1);
    assertThat(resultOf(consumer)).contains(1);

    remote.put(2);
    Future<Boolean> producer = startWaiting(timeout -> queue.offer(3, timeout));
    assertThat(remote.poll()).contains(2);
    assertThat(resultOf(producer)).isTrue();
  }

  @Test
  void renewsALeaseWhileTheHandlerRuns() {
    ManualClock clock = new ManualClock();
    StorageOptions options = StorageOptions.defaults().clock(clock);
    try (Storage consumer =
            HazelcastStorage.on(member, Clusters.SERIALIZER, options, Duration.ofSeconds(1));
        Storage rival = HazelcastStorage.on(Clusters.Shared.CLIENT, Clusters.SERIALIZER, options)) {
      ObjectQueue<Integer> queue = rival.queue("q", Integer.class);
      queue.put(1);
      consumer
          .queue("q", Integer.class)
          .receive(
              Duration.ZERO,
              job -> {
                for (int lease = 0; lease < 2; lease++) {
                  clock.advance(Duration.ofMinutes(1));
                  Clusters.await("the lease is renewed", () -> queue.peek().isEmpty());
                  assertThat(queue.poll()).isEmpty();
                }
              });
      assertThat(queue.size()).isZero();
    }
  }

  @Test
  void trimsNoMoreThanTheExcessFromTwoProcesses() throws Exception {
    StoreOptions thirty = StoreOptions.defaults().maxEntries(30);
    List<ObjectStore<Integer>> stores =
        List.of(here.store("s", Integer.class, thirty), there.store("s", Integer.class, thirty));
    // In rounds, so that no write stays under way while many others pass it.
    for (int written = 0; written < 600; ) {
      List<Future<?>> writers = new ArrayList<>();
      for (int writer = 0; writer < 4; writer++) {
        int number = written++;
        writers.add(threads.submit(() -> stores.get(number % 2).put("k" + number, number)));
      }
      for (Future<?> writer : writers) {
        writer.get();
      }
      assertThat(stores.get(0).size()).isEqualTo(Math.min(30, written));
    }
  }

  @Test
  void evictsAWriteThatArrivedLateInItsTurn() {
    AtomicLong time = new AtomicLong(System.currentTimeMillis());
    StorageOptions options =
        StorageOptions.defaults().clock(() -> Instant.ofEpochMilli(time.get()));
    StoreOptions four = StoreOptions.defaults().maxEntries(4);
    try (Storage one = HazelcastStorage.on(member, Clusters.SERIALIZER, options);
        Storage other = HazelcastStorage.on(member, Clusters.SERIALIZER, options)) {
      ObjectStore<Integer> prompt = one.store("s", Integer.class, four);
      ObjectStore<Integer> slow = other.store("s", Integer.class, four);
      long start = time.get();
      for (int began : new int[] {1, 2, 3, 4, 6, 5, 7, 8, 9}) {
        time.set(start + began);
        (Set.of(5, 7, 8).contains(began) ? slow : prompt).put("" + began, began);
      }
      assertThat(prompt.keys()).containsOnly("6", "7", "8", "9");
    }
  }

  @Test
  void freesExpiredEntriesButNoneThatWasPutAgain() {
    ObjectStore<Integer> brief =
        here.store("s", Integer.class, StoreOptions.defaults().timeToLive(Duration.ofMillis(300)));
    brief.putAll(numbers(5));
    brief.put("single", 1);
    brief.update("updated", old -> 1);
    ObjectStore<Integer> lasting = here.store("s", Integer.class);
    lasting.putAll(numbers(2));
    lasting.put("k2", 2);
    ObjectStore<Integer> ten =
        here.store("ten", Integer.class, StoreOptions.defaults().maxEntries(10));
    numbers(10).forEach((key, value) -> ten.put("brief " + key, value, Duration.ofMillis(1)));

    IMap<String, byte[]> map = member.getMap("pannier.store.s");
    Clusters.await("Hazelcast drops what expired", () -> map.keySet().size() <= 3);
    Clusters.await(
        "and in the other store", () -> member.getMap("pannier.store.ten").keySet().isEmpty());

    // Hazelcast still counts them for some seconds.
    assertThat(lasting.size()).isEqualTo(3);
    numbers(10).forEach(ten::put);
    assertThat(ten.size()).isEqualTo(10);
    assertThat(lasting.getAll(numbers(5).keySet())).isEqualTo(numbers(3));
  }

  @Test
  void doesNotCopyALongQueueForEachStep() {
    ObjectQueue<byte[]> queue = here.queue("long", byte[].class);
    queue.putAll(Collections.nCopies(5000, new byte[2000]));
    var allocation = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] all = allocation.getAllThreadIds();
    long before = Arrays.stream(allocation.getThreadAllocatedBytes(all)).sum();
    for (int i = 0; i < 50; i++) {
      queue.put(queue.poll().orElseThrow());
    }
    // One copy of the queue for each of these 150 steps would be 1.5 GB.
    assertThat(Arrays.stream(allocation.getThreadAllocatedBytes(all)).sum() - before)
        .isLessThan(100_000_000);
  }

  @Test
  void listsAStoreAgainThatAnotherProcessWritesAfterADrop() {
    ObjectStore<Integer> store = there.store("s", Integer.class);
    assertThat(here.dropStore("s")).isTrue();
    assertThat(there.storeNames()).isEmpty();
    store.put("k", 1);
    assertThat(here.storeNames()).containsExactly("s");
    assertThat(member.getConfig().findMapConfig("pannier.store.s").getTimeToLiveSeconds()).isZero();
  }

  @Test
  void doesNotBringADroppedStoreBackIntoMemoryToListTheOthers() {
    here.store("dropped", Integer.class).putAll(numbers(100));
    assertThat(here.dropStore("dropped")).isTrue();

    assertThat(here.storeNames()).isEmpty();
    assertThat(here.dropStore("dropped")).isFalse();

    MapService maps =
        ((HazelcastInstanceProxy) member)
            .getOriginal()
            .node
            .getNodeEngine()
            .getService(MapService.SERVICE_NAME);
    assertThat(member.getPartitionService().getPartitions())
        .allSatisfy(
            partition ->
                assertThat(
                        maps.getMapServiceContext()
                            .getExistingRecordStore(
                                partition.getPartitionId(), "pannier.store.dropped"))
                    .isNull());
  }

  @Test
  void refusesSettingsForOtherMapsThatWouldReplaceItsOwn() {
    withMember(
        config -> config.addMapConfig(expiring("*")),
        alone ->
            assertThatThrownBy(() -> HazelcastStorage.on(alone, Clusters.SERIALIZER))
                .isInstanceOf(StorageException.class)
                .hasMessageStartingWith(
                    "A member's settings for the maps \"*\" would replace those of pannier.bodies"));
    withMember(
        config -> config.addMapConfig(expiring("*-cache")),
        alone -> {
          try (Storage storage = HazelcastStorage.on(alone, Clusters.SERIALIZER)) {
            assertThatThrownBy(() -> storage.store("page-cache", Integer.class))
                .hasMessageContaining("\"*-cache\"");
            storage.store("pages", Integer.class);
            assertThat(storage.storeNames()).containsExactly("pages");
          }
        });
  }

  @Test
  void worksBesideSuchSettingsOnceTheMembersHaveItsOwn() {
    withMember(
        config -> {
          config.addMapConfig(expiring("*"));
          HazelcastStorage.mapConfigs()
              .forEach(map -> config.addMapConfig(map.setStatisticsEnabled(false)));
        },
        alone -> {
          try (Storage storage = HazelcastStorage.on(alone, Clusters.SERIALIZER);
              Storage other = HazelcastStorage.on(alone, Clusters.SERIALIZER)) {
            ObjectStore<Integer> store = storage.store("s", Integer.class);
            other.dropStore("s");
            store.put("k", 1);
            assertThat(alone.getMap("pannier.store.s").getEntryView("k").getExpirationTime())
                .isEqualTo(Long.MAX_VALUE);
            assertThat(other.storeNames()).containsExactly("s");
          }
        });
  }

  private static MapConfig expiring(String pattern) {
    return new MapConfig(pattern).setTimeToLiveSeconds(60);
  }

  private static void withMember(Consumer<Config> settings, Consumer<HazelcastInstance> test) {
    Config config = Loopback.withMembers(1).member(0);
    settings.accept(config);
    HazelcastInstance alone = Clusters.start(config);
    try {
      test.accept(alone);
    } finally {
      Clusters.terminate(alone);
    }
  }

  @Test
  void freesLargeBodiesHoweverTheirMessagesEnd() {
    ObjectQueue<byte[]> queue =
        here.queue("large", byte[].class, QueueOptions.defaults().capacity(4));
    IMap<String, byte[]> bodies = member.getMap("pannier.bodies");
    queue.putAll(Collections.nCopies(4, new byte[10_000]));
    assertThat(queue.offer(new byte[10_000], Duration.ZERO)).isFalse();
    Clusters.await("the refused body is gone", () -> bodies.size() == 4);
    assertThat(queue.poll().orElseThrow()).hasSize(10_000);
    Clusters.await("the polled body is gone", () -> bodies.size() == 3);
    queue.clear();
    assertThat(bodies.size()).isZero();
  }

  @Test
  void sweepsOnlyBodiesThatNoMessageHasOrCanGet() {
    ObjectQueue<byte[]> queue = here.queue("swept", byte[].class);
    queue.put(new byte[10_000]);
    IMap<String, byte[]> bodies = member.getMap("pannier.bodies");
    bodies.put(System.currentTimeMillis() + "/left by a producer that died/swept", new byte[1]);
    Cluster cluster = new Cluster(member);

    ClusterQueue.sweep(cluster, Set.of("swept"), System.currentTimeMillis());
    assertThat(bodies.size()).isEqualTo(2);
    ClusterQueue.sweep(
        cluster, Set.of("swept"), System.currentTimeMillis() + TimeUnit.HOURS.toMillis(1));
    Clusters.await("the stray body is gone", () -> bodies.size() == 1);

    assertThatThrownBy(() -> queue.put(new byte[10_000]))
        .hasMessageStartingWith("Nothing was added");
    assertThat(queue.poll().orElseThrow()).hasSize(10_000);
    assertThat(queue.size()).isZero();
  }

  @Test
  void reportsAMessageWhoseBodyIsLost() {
    ObjectQueue<byte[]> queue = here.queue("lost", byte[].class);
    queue.putAll(List.of(new byte[10_000], new byte[1]));
    member.getMap("pannier.bodies").clear();
    assertThat(queue.poll().orElseThrow()).hasSize(1);
    assertThat(queue.deadLetters()).hasSize(1);
  }

  @Test
  void saysSoWhenTheInstanceHasShutDown() throws Exception {
    Loopback loopback = Loopback.withMembers(1);
    Config config = loopback.member(0);
    HazelcastStorage.mapConfigs().forEach(map -> config.addMapConfig(map.setBackupCount(2)));
    HazelcastInstance alone = Clusters.start(config);
    try (Storage storage = HazelcastStorage.on(alone, Clusters.SERIALIZER)) {
      HazelcastInstance client = Clusters.start(loopback.client());
      HazelcastStorage.on(client, Clusters.SERIALIZER).close();
      client.shutdown();
      ObjectQueue<Integer> queue = storage.queue("q", Integer.class);
      assertThat(alone.getConfig().findMapConfig("pannier.store.s").getBackupCount()).isEqualTo(2);
      Future<?> waiting = startWaiting(queue::poll);
      alone.getLifecycleService().terminate();

      assertThatThrownBy(() -> queue.put(1))
          .isInstanceOf(StorageException.class)
          .hasMessageContaining("has shut down");
      assertThatThrownBy(() -> resultOf(waiting)).hasCauseInstanceOf(StorageException.class);
    }
  }
}
