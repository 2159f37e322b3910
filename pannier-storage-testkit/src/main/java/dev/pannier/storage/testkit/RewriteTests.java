package dev.pannier.storage.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.storage.Location;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.RewriteOptions;
import dev.pannier.storage.RewriteReport;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StoreOptions;
import dev.pannier.storage.UnreadableValueException;
import dev.pannier.storage.testkit.Fixture.NewerOrder;
import dev.pannier.storage.testkit.Fixture.Order;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class RewriteTests {
  private static final ObjectSerializer BOTH = Fixture.builder().alsoRead("java").build();
  private static final RewriteOptions REALLY = RewriteOptions.defaults();

  private final Fixture fixture;
  private Storage before;
  private Storage after;

  /** Java serialization drops the inherited field, which {@code equals} does not look at. */
  static class Named {
    String name;
  }

  static final class Customer extends Named implements Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public boolean equals(Object other) {
      return other instanceof Customer;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  RewriteTests(Fixture fixture) {
    this.fixture = fixture;
  }

  @BeforeEach
  void openViews() {
    before = fixture.storage.withSerializer(Fixture.JAVA);
    after = fixture.storage.withSerializer(BOTH);
  }

  @Test
  void rewritesEverythingWithADryRunAndProgress() {
    Map<String, Order> orders = new HashMap<>();
    IntStream.range(0, 600).forEach(i -> orders.put("k" + i, new Order("k" + i, i)));
    before.store("s", Order.class).putAll(orders);
    ObjectQueue<Integer> old =
        before.queue("q", Integer.class, QueueOptions.defaults().maxAttempts(1));
    old.putAll(List.of(1, 2, 3));
    RetryTests.failOnce(old);
    ObjectStore<Order> nativeOnly = fixture.storage.store("s", Order.class);

    assertThat(after.rewrite(REALLY.dryRun(true)).rewritten()).isEqualTo(603);
    assertThatThrownBy(() -> nativeOnly.get("k0")).isInstanceOf(UnreadableValueException.class);

    List<Long> progress = new ArrayList<>();
    assertThat(after.rewrite(REALLY.progress(report -> progress.add(report.examined()))))
        .isEqualTo(new RewriteReport(603, 0, 0, 0, Map.of()));
    assertThat(progress).containsExactly(256L, 512L, 600L, 603L);
    assertThat(after.rewrite(REALLY).unchanged()).isEqualTo(603);

    assertThat(nativeOnly.getAll(orders.keySet())).isEqualTo(orders);
    ObjectQueue<Integer> queue = fixture.storage.queue("q", Integer.class);
    assertThat(queue.retryDeadLetters()).isEqualTo(1);
    assertThat(Fixture.drain(queue)).containsExactly(1, 2, 3);
  }

  @Test
  void keepsExpiryTimesAndAges() {
    ObjectStore<Integer> old = before.store("s", Integer.class);
    for (String key : List.of("z", "a")) {
      old.put(key, 1);
      fixture.clock.advance(Duration.ofMillis(1));
    }
    old.put("brief", 1, Duration.ofMinutes(1));
    fixture.clock.advance(Duration.ofSeconds(59));
    ObjectStore<Integer> two =
        after.store("s", Integer.class, StoreOptions.defaults().maxEntries(2));
    assertThat(two.rewrite(REALLY).rewritten()).isEqualTo(3);

    fixture.clock.advance(Duration.ofSeconds(1));
    assertThat(two.contains("brief")).isFalse();
    two.put("new", 1);
    assertThat(two.keys()).containsExactlyInAnyOrder("a", "new");
  }

  @Test
  void neverOverwritesANewerValueNorRevivesARemovedOne() {
    ObjectStore<Integer> store = before.store("s", Integer.class);
    store.putAll(Map.of("changed", 1, "removed", 1));
    ObjectQueue<Integer> queue = before.queue("q", Integer.class);
    queue.put(1);
    // A read of the old format is heard after the entry was fetched, and before it is replaced.
    fixture.onOtherFormat =
        location -> {
          if (location.name().equals("q")) {
            queue.clear();
          } else if (location.key().equals("changed")) {
            store.put("changed", 2);
          } else {
            store.remove("removed");
          }
        };

    assertThat(after.rewrite(REALLY)).isEqualTo(new RewriteReport(0, 0, 3, 0, Map.of()));
    assertThat(store.getAll(List.of("changed", "removed"))).isEqualTo(Map.of("changed", 2));
    assertThat(queue.size()).isZero();
  }

  @Test
  void leavesWhatItCannotReadOrWouldSpoil() {
    Customer customer = new Customer();
    customer.name = "kept";
    ObjectStore<Object> store = fixture.storage.store("s", Object.class);
    store.put("lossy", new HashMap<>(Map.of("all", new HashSet<>(Set.of(customer)))));
    store.put("newer", new NewerOrder("k", 1, "note"));
    store.put("good", new ArrayList<>(List.of(new Order("k", 1), new int[] {1}, Instant.EPOCH)));
    fixture.raw().store("s", byte[].class).put("cut", Fixture.cutMessage());
    byte[] lossy = store.getBytes("lossy").orElseThrow();
    ObjectSerializer toJava = Pannier.builder(Fixture.olderReader()).format("java").build();

    RewriteReport report = fixture.storage.withSerializer(toJava).rewrite(REALLY);

    assertThat(report.rewritten()).isEqualTo(1);
    assertThat(report.failures().keySet().stream().map(Location::key))
        .containsExactlyInAnyOrder("lossy", "newer", "cut");
    assertThat(report.failures().get(new Location(Location.Kind.STORE, "s", "lossy")))
        .endsWith("Named.name differs");
    assertThat(store.getBytes("lossy").orElseThrow()).isEqualTo(lossy);
    assertThat(store.get("newer")).contains(new NewerOrder("k", 1, "note"));
  }
}
