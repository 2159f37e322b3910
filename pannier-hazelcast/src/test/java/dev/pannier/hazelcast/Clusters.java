package dev.pannier.hazelcast;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.partition.PartitionService;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageOptions;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** Starts members and clients for the tests, and keeps one cluster for all that need no other. */
final class Clusters {
  static final ObjectSerializer SERIALIZER =
      Pannier.builder().allow("dev.pannier.hazelcast.*").build();

  private Clusters() {}

  /** Two members and a client, whose default settings would lose data if the storage used them. */
  static final class Shared {
    private static final Loopback LOOPBACK = Loopback.withMembers(2);

    static final HazelcastInstance MEMBER = start(hostile(LOOPBACK.member(0)));
    static final HazelcastInstance OTHER_MEMBER = start(hostile(LOOPBACK.member(1)));
    static final HazelcastInstance CLIENT = start(LOOPBACK.client());

    private Shared() {}

    private static Config hostile(Config config) {
      config.getMapConfig("default").setBackupCount(0).setTimeToLiveSeconds(1);
      return config;
    }
  }

  static HazelcastInstance start(Config config) {
    config
        .setProperty("hazelcast.logging.type", "none")
        .setProperty("hazelcast.partition.count", "23");
    return Hazelcast.newHazelcastInstance(config);
  }

  static HazelcastInstance start(ClientConfig config) {
    return HazelcastClient.newHazelcastClient(config.setProperty("hazelcast.logging.type", "none"));
  }

  /** Opens a storage on the shared cluster, without what earlier tests left there. */
  static Storage empty(
      HazelcastInstance instance, ObjectSerializer serializer, StorageOptions options) {
    Storage storage = HazelcastStorage.on(instance, serializer, options);
    storage.storeNames().forEach(storage::dropStore);
    storage.queueNames().forEach(storage::dropQueue);
    instance.getMap(Names.STORES).clear();
    instance.getMap(Names.BODIES).clear();
    return storage;
  }

  static void terminate(HazelcastInstance... instances) {
    Stream.of(instances).forEach(instance -> instance.getLifecycleService().terminate());
  }

  static Stream<String> keysOwnedBy(HazelcastInstance member) {
    PartitionService partitions = member.getPartitionService();
    return Stream.iterate(0, i -> i + 1)
        .map(i -> "key " + i)
        .filter(
            key ->
                member
                    .getCluster()
                    .getLocalMember()
                    .equals(partitions.getPartition(key).getOwner()));
  }

  /** A member that has joined is not yet known to all the others. */
  static void awaitMembers(HazelcastInstance... members) {
    await(
        "all have met",
        () ->
            Stream.of(members)
                .allMatch(member -> member.getCluster().getMembers().size() == members.length));
  }

  static void await(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(20))
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .until(condition);
  }

  /** Starts a call on a thread of its own, and returns once that sleeps. */
  static <R> Future<R> startWaiting(Function<Duration, R> call) {
    FutureTask<R> result = new FutureTask<>(() -> call.apply(Duration.ofDays(1)));
    Thread thread = new Thread(result);
    thread.start();
    await("the caller sleeps", () -> thread.getState() == Thread.State.TIMED_WAITING);
    return result;
  }

  /** Waits for less than the minute after which a storage wakes its callers unasked. */
  static <R> R resultOf(Future<R> woken) throws Exception {
    return woken.get(45, TimeUnit.SECONDS);
  }
}
