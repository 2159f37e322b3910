package dev.pannier.storage.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.DamagedDataException;
import dev.pannier.IncompatibleClassException;
import dev.pannier.SerializationException;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StoreOptions;
import dev.pannier.storage.UnreadableValueException;
import dev.pannier.storage.testkit.Fixture.NewerOrder;
import dev.pannier.storage.testkit.Fixture.Order;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class StoreTests {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  private final Fixture fixture;
  private Storage storage;
  private ObjectStore<Integer> numbers;

  StoreTests(Fixture fixture) {
    this.fixture = fixture;
  }

  @BeforeEach
  void openStore() {
    storage = fixture.storage;
    numbers = storage.store("numbers", Integer.class);
  }

  private ObjectStore<Integer> numbers(StoreOptions options) {
    return storage.store("numbers", Integer.class, options);
  }

  @Test
  void putsGetsAndRemoves() {
    ObjectStore<Order> orders = storage.store("orders", Order.class);
    assertThat(orders.get("a")).isEmpty();
    orders.put("a", new Order("a", 1));
    orders.put("a", new Order("a", 2));
    assertThat(orders.get("a")).contains(new Order("a", 2));
    assertThat(orders.contains("a")).isTrue();
    assertThat(orders.size()).isEqualTo(1);
    assertThat(orders.remove("a")).isTrue();
    assertThat(orders.remove("a")).isFalse();
    assertThat(orders.contains("a")).isFalse();
    assertThat(orders.size()).isZero();
  }

  @Test
  void keepsValuesOfEverySize() {
    ObjectStore<byte[]> blobs = fixture.raw().store("blobs", byte[].class);
    for (int size : new int[] {0, 1, 65_535, 65_536, 2_000_000, 10}) {
      blobs.put("k", Fixture.randomBytes(size));
      assertThat(Arrays.equals(blobs.get("k").orElseThrow(), Fixture.randomBytes(size))).isTrue();
    }
  }

  @Test
  void tellsOddKeysAndNamesApart() {
    List<String> texts =
        List.of(
            "a",
            "A",
            "a ",
            "a\0",
            "a/b",
            "a@b",
            "../a",
            "?",
            "\ud83d",
            "\ud83e",
            "\ud83d\ude00",
            "\uffff",
            "\u044f");
    for (int i = 0; i < texts.size(); i++) {
      numbers.put(texts.get(i), i);
      storage.store(texts.get(i), Integer.class).put("", i);
    }
    for (int i = 0; i < texts.size(); i++) {
      assertThat(numbers.get(texts.get(i))).contains(i);
      assertThat(storage.store(texts.get(i), Integer.class).get("")).contains(i);
    }
    assertThat(numbers.keys()).containsExactlyInAnyOrderElementsOf(texts);
    assertThat(numbers.keys("\ud83d")).containsExactlyInAnyOrder("\ud83d", "\ud83d\ude00");
    assertThat(storage.storeNames()).containsAll(texts);
  }

  @Test
  void refusesBadArguments() {
    for (Runnable call :
        List.<Runnable>of(
            () -> numbers.put(null, 1),
            () -> numbers.put("k", null),
            () -> numbers.put("k".repeat(16_385), 1),
            () -> numbers.put("k", 1, Duration.ZERO),
            () -> storage.store(" ", Integer.class),
            () -> StoreOptions.defaults().maxEntries(0))) {
      assertThatThrownBy(call::run).isInstanceOf(IllegalArgumentException.class);
    }
    assertThat(numbers.size()).isZero();
  }

  @Test
  void letsOneOfManyPutIfAbsent() throws Exception {
    List<Integer> winners = new CopyOnWriteArrayList<>();
    fixture.inParallel(
        8,
        thread -> {
          if (numbers.putIfAbsent("k", thread)) {
            winners.add(thread);
          }
        });
    assertThat(winners).containsExactly(numbers.get("k").orElseThrow());
  }

  @Test
  void losesNoConcurrentUpdate() throws Exception {
    fixture.inParallel(
        8,
        thread -> {
          for (int i = 0; i < 50; i++) {
            numbers.update("k", old -> old == null ? 1 : old + 1);
          }
        });
    assertThat(numbers.get("k")).contains(400);
    assertThat(numbers.update("k", old -> null)).isEmpty();
    assertThat(numbers.update("k", old -> null)).isEmpty();
    assertThat(numbers.size()).isZero();
  }

  @Test
  void updatesAgainAfterTheKeyWasRemovedAndPutAnew() {
    for (Runnable removal :
        List.<Runnable>of(
            () -> numbers.remove("k"), numbers::clear, () -> storage.dropStore("numbers"))) {
      numbers.put("k", 1);
      Optional<Integer> updated =
          numbers.update(
              "k",
              old -> {
                if (old == 1) {
                  removal.run();
                  numbers.put("k", 10);
                }
                return old + 1;
              });
      assertThat(updated).contains(11);
    }
  }

  @Test
  void refusesAnUpdateThatWouldEraseANewerField() {
    ObjectStore<NewerOrder> newer = storage.store("orders", NewerOrder.class);
    ObjectStore<Order> older =
        storage.withSerializer(Fixture.olderReader()).store("orders", Order.class);
    newer.put("k", new NewerOrder("k", 1, "fragile"));

    assertThat(older.get("k")).contains(new Order("k", 1));
    assertThat(fixture.events).contains("skipped k note");
    assertThatThrownBy(() -> older.update("k", old -> new Order("k", 2)))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("Order.note");
    assertThat(newer.get("k")).contains(new NewerOrder("k", 1, "fragile"));
  }

  @Test
  void putsAndGetsInBulkAndListsByPrefix() {
    Map<String, Integer> many = new LinkedHashMap<>();
    IntStream.range(0, 2500).forEach(i -> many.put("k" + i, i));
    numbers.putAll(many);
    numbers.putAll(Map.of());

    assertThat(numbers.size()).isEqualTo(2500);
    assertThat(numbers.getAll(many.keySet())).isEqualTo(many);
    assertThat(numbers.getAll(List.of("k9", "none", "k1", "k9")).values()).containsExactly(9, 1);
    assertThat(numbers.keys().sorted().toList())
        .isEqualTo(many.keySet().stream().sorted().toList());
    assertThat(numbers.keys("k24").count()).isEqualTo(111);
    assertThat(numbers.keys("x")).isEmpty();

    numbers.keys("k24").forEach(numbers::remove);
    assertThat(numbers.size()).isEqualTo(2389);
    numbers.clear();
    assertThat(numbers.keys()).isEmpty();
    assertThat(numbers.size()).isZero();
  }

  @Test
  void putsNothingIfOneValueCannotBeWritten() {
    ObjectStore<Object> objects = storage.store("objects", Object.class);
    assertThatThrownBy(() -> objects.putAll(new TreeMap<>(Map.of("a", 1, "b", new Thread()))))
        .isInstanceOf(SerializationException.class);
    assertThat(objects.size()).isZero();
  }

  @Test
  void listsAndDropsByName() {
    storage.store("other", Integer.class).put("k", 1);
    storage.queue("numbers", Integer.class).put(3);
    numbers.put("k", 2);
    assertThat(storage.storeNames()).containsExactly("numbers", "other");

    assertThat(storage.dropStore("numbers")).isTrue();
    assertThat(storage.dropStore("numbers")).isFalse();
    assertThat(numbers.get("k")).isEmpty();
    assertThat(storage.storeNames()).containsExactly("other");
    assertThat(storage.store("other", Integer.class).get("k")).contains(1);
    assertThat(storage.queue("numbers", Integer.class).peek()).contains(3);

    numbers.put("new", 4);
    assertThat(storage.storeNames()).containsExactly("numbers", "other");
    assertThat(storage.store("numbers", Integer.class).keys()).containsExactly("new");
  }

  @Test
  void staysUsableWhileItIsDroppedAgainAndAgain() throws Exception {
    AtomicBoolean dropping = new AtomicBoolean(true);
    fixture.inParallel(
        4,
        thread -> {
          if (thread == 0) {
            try {
              IntStream.range(0, 30)
                  .forEach(
                      i -> {
                        numbers.put("k", i);
                        storage.dropStore("numbers");
                      });
            } finally {
              dropping.set(false);
            }
          }
          for (int i = 0; dropping.get(); i++) {
            numbers.put("k" + i % 50, i);
            numbers.update("k" + i % 50, old -> 1);
            numbers.putAll(Map.of("a", 1, "b", 2));
            assertThat(numbers.size()).isBetween(0L, 53L);
          }
        });

    numbers.clear();
    Map<String, Integer> many = new LinkedHashMap<>();
    IntStream.range(0, 200).forEach(i -> many.put("k" + i, i));
    numbers.putAll(many);
    assertThat(numbers.getAll(numbers.keys().toList())).isEqualTo(many);
    assertThat(numbers.size()).isEqualTo(200);
    assertThat(storage.storeNames()).containsExactly("numbers");
  }

  @Test
  void neverShowsAnExpiredEntry() {
    ObjectStore<Integer> brief = numbers(StoreOptions.defaults().timeToLive(MINUTE));
    brief.putAll(Map.of("a", 1, "b", 1, "c", 1, "d", 1, "renewed", 1));
    brief.put("long", 1, Duration.ofSeconds(Long.MAX_VALUE));
    fixture.clock.advance(MINUTE.minusMillis(1));
    assertThat(numbers.get("a")).contains(1);
    brief.put("renewed", 2);
    fixture.clock.advance(Duration.ofMillis(1));

    assertThat(numbers.get("a")).isEmpty();
    assertThat(numbers.contains("a")).isFalse();
    assertThat(numbers.keys()).containsExactlyInAnyOrder("long", "renewed");
    assertThat(numbers.remove("b")).isFalse();
    assertThat(numbers.putIfAbsent("c", 2)).isTrue();
    assertThat(numbers.update("d", old -> old == null ? 0 : 5)).contains(0);
    assertThat(numbers.size()).isEqualTo(4);
  }

  @Test
  void keepsTheExpiryTimeThroughAnUpdate() {
    numbers.put("k", 1, MINUTE);
    fixture.clock.advance(Duration.ofSeconds(59));
    assertThat(numbers.update("k", old -> old + 1)).contains(2);
    fixture.clock.advance(Duration.ofSeconds(1));
    assertThat(numbers.get("k")).isEmpty();
  }

  @Test
  void evictsWhatWasWrittenLongestAgo() {
    ObjectStore<Integer> three = numbers(StoreOptions.defaults().maxEntries(3));
    for (String key : List.of("c", "b", "a", "c", "e", "d")) {
      three.put(key, 1);
      fixture.clock.advance(Duration.ofMillis(1));
    }
    assertThat(three.keys()).containsExactlyInAnyOrder("c", "e", "d");
  }

  @Test
  void evictsNoLiveEntryInPlaceOfAnExpiredOne() {
    ObjectStore<Integer> two = numbers(StoreOptions.defaults().maxEntries(2));
    two.put("old", 1);
    two.put("brief", 1, MINUTE);
    fixture.clock.advance(MINUTE);
    two.put("new", 1);
    assertThat(two.keys()).containsExactlyInAnyOrder("old", "new");
  }

  @Test
  void endsAtItsMaximumUnderConcurrentPuts() throws Exception {
    ObjectStore<Integer> twenty = numbers(StoreOptions.defaults().maxEntries(20));
    fixture.inParallel(
        8, thread -> IntStream.range(0, 50).forEach(i -> twenty.put(thread + "-" + i, i)));
    assertThat(twenty.size()).isEqualTo(20);
    assertThat(twenty.keys()).hasSize(20);
  }

  @Test
  void reportsAndKeepsAnUnreadableValue() {
    ObjectStore<Order> orders = storage.store("orders", Order.class);
    orders.put("good", new Order("good", 1));
    fixture.raw().store("orders", byte[].class).put("bad", Fixture.cutMessage());

    assertThatThrownBy(() -> orders.get("bad"))
        .isInstanceOf(UnreadableValueException.class)
        .hasMessageStartingWith("Cannot read key \"bad\" of store \"orders\". ")
        .hasCauseInstanceOf(DamagedDataException.class);
    assertThat(fixture.events).containsExactly("unreadable orders DamagedDataException");
    assertThatThrownBy(() -> orders.update("bad", old -> null))
        .isInstanceOf(UnreadableValueException.class);
    assertThatThrownBy(() -> orders.getAll(List.of("good", "bad")))
        .isInstanceOf(UnreadableValueException.class);

    List<String> bad = new ArrayList<>();
    assertThat(orders.getAll(List.of("bad", "good"), e -> bad.add(e.location().key())))
        .containsOnlyKeys("good");
    assertThat(bad).containsExactly("bad");
    assertThat(orders.getBytes("bad").orElseThrow()).isEqualTo(Fixture.cutMessage());
  }

  @Test
  void worksOnAnInterruptedThread() {
    ObjectStore<byte[]> blobs = storage.store("blobs", byte[].class);
    Thread.currentThread().interrupt();
    try {
      blobs.put("k", Fixture.randomBytes(200_000));
      assertThat(blobs.get("k").orElseThrow()).hasSize(200_000);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
