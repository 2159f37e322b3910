package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Clusters.resultOf;
import static dev.pannier.hazelcast.Clusters.startWaiting;
import static dev.pannier.hazelcast.Condition.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.cluster.Member;
import com.hazelcast.config.Config;
import com.hazelcast.config.MapConfig;
import com.hazelcast.config.SplitBrainProtectionConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.LifecycleEvent.LifecycleState;
import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import com.hazelcast.instance.impl.Node;
import com.hazelcast.internal.cluster.impl.ClusterServiceImpl;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageException;
import dev.pannier.storage.StorageOptions;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the manual says of a network split, and of a restart of the whole cluster. */
@Timeout(300)
final class OutagesTest {
  private static final String LARGE = "large".repeat(1000);

  private final List<HazelcastInstance> instances = new ArrayList<>();
  private final List<Storage> storages = new ArrayList<>();

  record Note(String text) {}

  @AfterEach
  void stop() {
    storages.forEach(Storage::close);
    Clusters.terminate(instances.toArray(HazelcastInstance[]::new));
  }

  @Test
  void aHealedSplitKeepsEveryMessageAndTheLatestWrites() throws Exception {
    Loopback loopback = Loopback.withMembers(3);
    for (int i = 0; i < 3; i++) {
      Config config = loopback.member(i);
      config.addSplitBrainProtectionConfig(new SplitBrainProtectionConfig("majority", true, 2));
      config.addMapConfig(
          new MapConfig("pannier.store.guarded").setSplitBrainProtectionName("majority"));
      start(config);
    }
    Clusters.awaitMembers(instances.toArray(HazelcastInstance[]::new));
    HazelcastInstance cutOff = instances.get(2);
    Storage larger = open(instances.get(0), StorageOptions.defaults());
    Storage smaller = open(cutOff, StorageOptions.defaults());
    ObjectStore<Note> here = larger.store("s", Note.class);
    ObjectStore<Note> there = smaller.store("s", Note.class);
    ObjectStore<Note> guarded = smaller.store("guarded", Note.class);
    StoreQueries queries = StoreQueries.on(instances.get(0), "s");
    queries.addIndex("text");
    // Both sides will have a copy of these.
    List<String> keys = Clusters.keysOwnedBy(cutOff).limit(5).toList();
    keys.forEach(key -> here.put(key, new Note("before")));
    ObjectQueue<String> queueHere = larger.queue(keys.get(0), String.class);
    ObjectQueue<String> queueThere = smaller.queue(keys.get(0), String.class);
    queueHere.putAll(List.of("handled by both", "waiting"));

    split(instances.subList(0, 2), cutOff);
    there.put(keys.get(0), new Note("smaller"));
    there.put(keys.get(1), new Note("smaller"), Duration.ofHours(1));
    Thread.sleep(5);
    here.put(keys.get(1), new Note("larger"));
    here.remove(keys.get(2));
    there.remove(keys.get(3));
    there.put("new", new Note("smaller"));
    assertThat(queueHere.poll()).contains("handled by both");
    assertThat(queueThere.poll()).contains("handled by both");
    queueHere.put("larger");
    queueThere.putAll(List.of("smaller", LARGE));
    Clusters.await(
        "the protection has heard of it",
        () ->
            !cutOff
                .getSplitBrainProtectionService()
                .getSplitBrainProtection("majority")
                .hasMinimumSize());
    assertThatThrownBy(() -> guarded.put("k", new Note("refused")))
        .isInstanceOf(StorageException.class)
        .hasMessageContaining("split-brain protection");

    heal(cutOff);
    assertThat(queries.keys(field("text").equalTo("smaller")).get())
        .containsOnly(keys.get(0), "new");
    assertThat(there.get(keys.get(1))).contains(new Note("larger"));
    assertThat(cutOff.getMap("pannier.store.s").getEntryView(keys.get(1)).getExpirationTime())
        .isEqualTo(Long.MAX_VALUE);
    assertThat(queries.keys(field("text").equalTo("before")).get())
        .containsExactlyInAnyOrderElementsOf(keys.subList(2, 5));
    InstantSource later = InstantSource.offset(InstantSource.system(), Duration.ofMinutes(2));
    ObjectQueue<String> drained =
        open(cutOff, StorageOptions.defaults().clock(later)).queue(keys.get(0), String.class);
    assertThat(Stream.generate(drained::poll).takeWhile(Optional::isPresent).map(Optional::get))
        .containsExactlyInAnyOrder("waiting", "larger", "smaller", LARGE);

    Future<Optional<String>> waiting = startWaiting(queueThere::poll);
    queueHere.put("after");
    assertThat(resultOf(waiting)).contains("after");
  }

  @Test
  void aClientOutlivesARestartWithItsSettingsButWithoutItsData() throws Exception {
    Loopback loopback = Loopback.withMembers(1);
    HazelcastInstance first = start(loopback.member(0));
    ClientConfig config = loopback.client();
    config.getConnectionStrategyConfig().getConnectionRetryConfig().setInitialBackoffMillis(50);
    HazelcastInstance client = Clusters.start(config);
    instances.add(0, client);
    Storage storage = open(client, StorageOptions.defaults());
    ObjectStore<Note> store = storage.store("s", Note.class);
    ObjectQueue<String> queue = storage.queue("q", String.class);
    StoreQueries queries = StoreQueries.on(client, "s");
    store.put("old", new Note("old"));
    storage.queue("backlog", String.class).put(LARGE);
    // A call that is under way can reach the new cluster ahead of the settings.
    Future<Optional<String>> waiting = startWaiting(queue::poll);

    first.getLifecycleService().terminate();
    Config evicting = loopback.member(0);
    evicting.getMapConfig("default").setTimeToLiveSeconds(1);
    HazelcastInstance second = start(evicting);

    assertThat(store.get("old")).isEmpty();
    assertThat(storage.queue("backlog", String.class).size()).isZero();
    store.put("new", new Note("new"));
    queue.put(LARGE);
    assertThat(resultOf(waiting)).contains(LARGE);
    assertThat(second.getMap("pannier.store.s").getEntryView("new").getExpirationTime())
        .isEqualTo(Long.MAX_VALUE);
    assertThat(second.getMap("pannier.queues").getEntryView("q").getExpirationTime())
        .isEqualTo(Long.MAX_VALUE);
    assertThat(storage.storeNames()).containsExactly("s");
    assertThat(queries.keys(field("text").equalTo("new")).get()).containsOnly("new");
  }

  private HazelcastInstance start(Config config) {
    HazelcastInstance member = Clusters.start(config);
    instances.add(member);
    return member;
  }

  private Storage open(HazelcastInstance instance, StorageOptions options) {
    Storage storage = HazelcastStorage.on(instance, Clusters.SERIALIZER, options);
    storages.add(storage);
    return storage;
  }

  /** Has each side give up on the other, as it would after a minute of silence. */
  private static void split(List<HazelcastInstance> larger, HazelcastInstance smaller) {
    Clusters.await(
        "the sides have parted",
        () -> {
          for (HazelcastInstance member : larger) {
            giveUp(smaller, member);
            giveUp(member, smaller);
          }
          return smaller.getCluster().getMembers().size() == 1
              && larger.stream()
                  .allMatch(member -> member.getCluster().getMembers().size() == larger.size());
        });
  }

  private static void giveUp(HazelcastInstance member, HazelcastInstance other) {
    ClusterServiceImpl cluster = nodeOf(member).getClusterService();
    Member known = cluster.getMember(other.getCluster().getLocalMember().getUuid());
    if (known != null) {
      cluster.suspectMember(known, "The network is split", true);
    }
  }

  /** Starts the search that Hazelcast makes every two minutes. */
  private static void heal(HazelcastInstance smaller) throws InterruptedException {
    CountDownLatch merged = new CountDownLatch(1);
    smaller
        .getLifecycleService()
        .addLifecycleListener(
            event -> {
              if (event.getState() == LifecycleState.MERGED) {
                merged.countDown();
              }
            });
    do {
      nodeOf(smaller).getJoiner().searchForOtherClusters();
    } while (!merged.await(2, TimeUnit.SECONDS));
  }

  private static Node nodeOf(HazelcastInstance member) {
    return ((HazelcastInstanceProxy) member).getOriginal().node;
  }
}
