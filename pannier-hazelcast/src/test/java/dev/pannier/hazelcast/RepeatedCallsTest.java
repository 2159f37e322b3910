package dev.pannier.hazelcast;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.internal.cluster.impl.ClusterServiceImpl;
import com.hazelcast.map.IMap;
import com.hazelcast.spi.exception.TargetDisconnectedException;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageOptions;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A call takes effect, its answer is lost, and others go on working before it is sent again. */
@Timeout(300)
final class RepeatedCallsTest {
  private final AtomicInteger stepsUntilLoss = new AtomicInteger();
  private volatile Runnable meanwhile = () -> {};

  private final Storage others =
      Clusters.empty(Clusters.Shared.MEMBER, Clusters.SERIALIZER, StorageOptions.defaults());
  private final Storage unlucky = openLossy(Clusters.Shared.CLIENT);
  private final ObjectStore<Integer> theirs = others.store("s", Integer.class);
  private final ObjectStore<Integer> mine = unlucky.store("s", Integer.class);

  @AfterEach
  void close() {
    others.close();
    unlucky.close();
  }

  @Test
  void anUpdateAppliesOnce() {
    theirs.put("k", 0);
    loseAnswer(1, () -> theirs.update("k", old -> old + 10));
    assertThat(mine.update("k", old -> old + 1)).contains(1);
    assertThat(theirs.get("k")).contains(11);

    loseAnswer(1, () -> theirs.put("k", 100));
    assertThat(mine.update("k", old -> old + 1)).contains(12);
    assertThat(theirs.get("k")).contains(100);
  }

  @Test
  void anUpdateThatLostTheRaceStillRunsAgain() {
    theirs.put("k", 0);
    mine.update(
        "k",
        old -> {
          if (old == 0) {
            theirs.put("k", 10);
            loseAnswer(1, () -> {});
          }
          return old + 1;
        });
    assertThat(theirs.get("k")).contains(11);
  }

  @Test
  void aRemovalTakesNoLaterEntry() {
    theirs.put("k", 0);
    loseAnswer(1, () -> theirs.put("k", 1));
    assertThat(mine.remove("k")).isTrue();
    assertThat(theirs.get("k")).contains(1);

    loseAnswer(1, () -> theirs.put("k", 2));
    assertThat(mine.update("k", old -> null)).isEmpty();
    assertThat(theirs.get("k")).contains(2);
  }

  @Test
  void putIfAbsentKnowsThatItWon() {
    loseAnswer(1, () -> theirs.put("replaced", 2));
    assertThat(mine.putIfAbsent("replaced", 1)).isTrue();

    loseAnswer(1, () -> theirs.remove("removed"));
    assertThat(mine.putIfAbsent("removed", 1)).isTrue();
    assertThat(theirs.contains("removed")).isFalse();
  }

  @Test
  void aBusyQueueNeitherDoublesAPutNorLosesAPoll() {
    ObjectQueue<Integer> queue = unlucky.queue("q", Integer.class);
    ObjectQueue<Integer> same = others.queue("q", Integer.class);
    Runnable manyCalls = () -> IntStream.range(0, 4200).forEach(i -> same.poll());
    loseAnswer(
        1,
        () -> {
          assertThat(same.poll()).contains(1);
          manyCalls.run();
        });
    queue.put(1);
    assertThat(queue.size()).isZero();

    queue.put(2);
    loseAnswer(2, manyCalls); // The first step claims the message, and the second removes it.
    assertThat(queue.poll()).contains(2);
  }

  @Test
  void anUpdateAppliesOnceWhenItsOwnerDiesAndItsEntryMovesOn() {
    Loopback loopback = Loopback.withMembers(3);
    HazelcastInstance backup = Clusters.start(loopback.member(0));
    HazelcastInstance owner = Clusters.start(loopback.member(1));
    HazelcastInstance heir = Clusters.start(loopback.member(2).setLiteMember(true));
    try (Storage storage = openLossy(heir)) {
      ObjectStore<Integer> store = storage.store("s", Integer.class);
      String key = Clusters.keysOwnedBy(owner).findFirst().orElseThrow();
      store.put(key, 0);
      loseAnswer(
          1,
          () -> {
            Clusters.terminate(owner);
            store.update(key, old -> old + 10);
            heir.getCluster().promoteLocalLiteMember();
            ((ClusterServiceImpl) backup.getCluster()).demoteLocalDataMember();
          });
      assertThat(store.update(key, old -> old + 1)).contains(1);
      assertThat(store.get(key)).contains(11);
    } finally {
      Clusters.terminate(heir, backup, owner);
    }
  }

  private void loseAnswer(int ofStep, Runnable action) {
    meanwhile = action;
    stepsUntilLoss.set(ofStep);
  }

  private Storage openLossy(HazelcastInstance instance) {
    HazelcastInstance lossy =
        after(
            HazelcastInstance.class,
            instance,
            (name, found) ->
                found instanceof IMap<?, ?> map ? after(IMap.class, map, this::deliver) : found);
    return HazelcastStorage.on(lossy, Clusters.SERIALIZER);
  }

  private Object deliver(String method, Object answer) {
    if (method.equals("executeOnKey") && stepsUntilLoss.decrementAndGet() == 0) {
      meanwhile.run();
      throw new TargetDisconnectedException("The answer is lost");
    }
    return answer;
  }

  /** Passes each call on, and its result through a function that also gets the method's name. */
  private static <T> T after(Class<T> type, T real, BiFunction<String, Object, Object> then) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                return then.apply(method.getName(), method.invoke(real, arguments));
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
