package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Condition.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.map.IMap;
import dev.pannier.Pannier;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageException;
import dev.pannier.storage.StorageOptions;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each query runs without and with indexes, and must give the same answer. */
@Timeout(300)
final class StoreQueriesTest {
  enum State {
    OPEN,
    PAID
  }

  record Line(String name, double cost) {}

  record Order(int total, State state, List<Line> lines, Instant at, Map<String, String> tags)
      implements Serializable {}

  record NewerOrder(long total, State state, String note) {}

  record Box(Object value) {}

  public static final class Sealed implements Externalizable {
    public Sealed() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeInt(20);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      in.readInt();
    }
  }

  private final Storage storage =
      Clusters.empty(Clusters.Shared.CLIENT, Clusters.SERIALIZER, StorageOptions.defaults());
  private final ObjectStore<Object> store = storage.store("orders", Object.class);
  private final StoreQueries queries = StoreQueries.on(Clusters.Shared.CLIENT, "orders");

  @AfterEach
  void close() {
    storage.close();
  }

  private static Order order(int total, State state, Line... lines) {
    return new Order(
        total, state, List.of(lines), Instant.ofEpochSecond(total), Map.of("a']b", "t" + total));
  }

  private void fill(boolean indexed) {
    store.put("a", order(10, State.OPEN, new Line("tea", 1.5), new Line("jam", 4)));
    store.put("b", order(15, State.OPEN));
    if (indexed) {
      Stream.of(
              "total",
              "state",
              "lines[*].name",
              " lines [*] . cost",
              "note",
              "at",
              "value",
              "lines",
              "tags['a'']b']")
          .forEach(queries::addIndex);
    }
    store.put("b", order(20, State.PAID, new Line("tea", 2.5)));
    store.put("c", order(30, State.PAID));
    store.put("newer", new NewerOrder(1L << 40, State.OPEN, "fragile"));
  }

  private Set<String> keys(Condition condition) {
    return queries.keys(condition).get();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void findsByEqualityRangesAndLists(boolean indexed) {
    fill(indexed);
    assertThat(keys(field("total").equalTo(20L))).containsOnly("b");
    assertThat(keys(field("total").equalTo(15))).isEmpty();
    assertThat(keys(field("total").between(10, 20.0))).containsOnly("a", "b");
    assertThat(keys(field("total").between(20, 10))).isEmpty();
    assertThat(keys(field("total").greaterThan(20))).containsOnly("c", "newer");
    assertThat(keys(field("total").atLeast(new BigDecimal("30.00")))).containsOnly("c", "newer");
    assertThat(keys(field("total").lessThan(20))).containsOnly("a");
    assertThat(keys(field("total").atMost(20.5f))).containsOnly("a", "b");
    assertThat(keys(field("total").in(List.of(30, 10, 10L, 11)))).containsOnly("a", "c");
    assertThat(keys(field("total").in(List.of()))).isEmpty();
    assertThat(keys(field("state").equalTo(State.PAID))).containsOnly("b", "c");
    assertThat(keys(field("at").greaterThan(Date.from(Instant.ofEpochSecond(20)))))
        .containsOnly("c");
    assertThat(keys(field("tags['a'']b']").equalTo("t10"))).containsOnly("a");
    assertThat(keys(field("lines[*].name").equalTo("tea"))).containsOnly("a", "b");
    assertThat(keys(field("lines[1].name").equalTo("jam"))).containsOnly("a");
    assertThat(keys(field("lines[*].cost").between(2, 3))).containsOnly("b");
    assertThat(keys(field("lines[*].cost").atLeast(3).and(field("lines[*].cost").atMost(2))))
        .containsOnly("a");
    assertThat(keys(field("state").equalTo("OPEN").and(field("total").lessThan(99))))
        .containsOnly("a");
    assertThat(keys(field("total").equalTo(10).or(field("state").equalTo("OPEN").negate())))
        .containsOnly("a", "b", "c");
    assertThat(keys(field("total").equalTo(10).or(field("note").equalTo("fragile"))))
        .containsOnly("a", "newer");
    assertThat(keys(field("note").isNull())).containsOnly("a", "b", "c");
    assertThat(keys(field("lines").isNull())).containsOnly("newer");

    store.remove("a");
    assertThat(keys(field("lines[*].name").equalTo("tea"))).containsOnly("b");
  }

  @Test
  void usesAnIndexUnderAnySpellingOfItsPath() {
    fill(true);
    assertThat(keys(field("lines[*]['cost']").atLeast(3))).containsOnly("a");
    var stats = Clusters.Shared.MEMBER.getMap("pannier.store.orders").getLocalMapStats();
    assertThat(
            stats.getIndexStats().values().stream().mapToLong(index -> index.getQueryCount()).sum())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void projectsAndAggregates(boolean indexed) {
    fill(indexed);
    Condition paid = field("state").equalTo(State.PAID);
    assertThat(queries.count(paid).get()).isEqualTo(2);
    assertThat(queries.project(paid, "total", "state", "note", "lines[*].name").get())
        .isEqualTo(
            Map.of(
                "b",
                Arrays.asList(20, "PAID", null, List.of("tea")),
                "c",
                Arrays.asList(30, "PAID", null, List.of())));
    assertThat(queries.entries(field("total").equalTo(30), Clusters.SERIALIZER, Order.class).get())
        .isEqualTo(Map.of("c", order(30, State.PAID)));
    assertThat(queries.countBy(Condition.all(), "state").get())
        .containsExactly(Map.entry("OPEN", 2L), Map.entry("PAID", 2L));

    Statistics costs = queries.statistics(Condition.all(), "lines[*].cost").get();
    assertThat(costs.count()).isEqualTo(3);
    assertThat(costs.sum()).isEqualByComparingTo("8");
    assertThat(costs.min().orElseThrow()).isEqualByComparingTo("1.5");
    assertThat(costs.max().orElseThrow()).isEqualByComparingTo("4");
    assertThat(queries.statistics(paid, "total").get().average().orElseThrow())
        .isEqualByComparingTo("25");
    assertThat(queries.statistics(paid, "none").get().average()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void survivesAFieldWhoseTypeDiffersFromEntryToEntry(boolean indexed) {
    fill(indexed);
    store.clear();
    List<Object> values =
        Arrays.asList(
            1,
            "1",
            true,
            null,
            0.1f,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            -0.0,
            new BigDecimal("1.00"),
            new BigDecimal("1e999999999"),
            BigInteger.TWO.pow(70),
            LocalDate.EPOCH,
            Instant.EPOCH,
            new UUID(1, 1),
            'x',
            Locale.UK);
    for (int i = 0; i < values.size(); i++) {
      store.put("k" + i, new Box(values.get(i)));
    }
    for (int i = 0; i < values.size(); i++) {
      assertThat(keys(field("value").equalTo(values.get(i))))
          .contains("k" + i)
          .hasSize(i == 0 || i == 8 ? 2 : 1);
    }
    assertThat(keys(field("value").greaterThan(1))).containsOnly("k6", "k9", "k10");
    assertThat(keys(field("value").in(List.of(0, 0.1)))).containsOnly("k4", "k7");
    assertThat(keys(field("value").atMost(LocalDate.MAX))).containsOnly("k11");
    assertThat(queries.countBy(Condition.all(), "value").get()).hasSize(values.size() - 1);
    assertThat(queries.statistics(field("value").atLeast(1), "value").skipped())
        .containsOnlyKeys("k6", "k9");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void reportsEveryEntryThatCannotBeQueried(boolean indexed) {
    fill(indexed);
    storage
        .withSerializer(Pannier.builder(Clusters.SERIALIZER).format("java").build())
        .store("orders", Object.class)
        .put("java", order(20, State.PAID));
    storage
        .withSerializer(
            Pannier.builder(Clusters.SERIALIZER).compression("gzip").checksum(true).build())
        .store("orders", Object.class)
        .put("packed", order(20, State.PAID, new Line("x".repeat(500), 1)));
    store.put("sealed", new Sealed());
    IMap<String, Object> map = Clusters.Shared.CLIENT.getMap("pannier.store.orders");
    byte[] whole = (byte[]) map.get("b");
    map.put("cut", Arrays.copyOf(whole, whole.length - 1));
    map.put("foreign", "not even bytes");
    String[] bad = {"java", "sealed", "cut", "foreign"};

    QueryResult<Set<String>> result = queries.keys(field("total").between(20, 25));
    assertThat(result.partial()).containsOnly("b", "packed");
    assertThat(result.skipped()).containsOnlyKeys(bad);
    assertThat(result.skipped().get("java")).contains("\"java\"");
    assertThatThrownBy(result::get)
        .isInstanceOf(StorageException.class)
        .hasMessageStartingWith("The answer is incomplete: 4 entries");
    assertThat(queries.count(field("note").isNull().negate()).skipped()).containsOnlyKeys(bad);
    assertThat(queries.statistics(Condition.all(), "total").skipped()).containsOnlyKeys(bad);

    map.delete("foreign");
    Stream.of(bad).forEach(store::remove);
    assertThat(keys(field("total").equalTo(20))).containsOnly("b", "packed");
    assertThat(queries.keys(field("lines").equalTo("tea")).skipped().get("a")).contains("[*]");
    assertThat(queries.entries(Condition.all(), Clusters.SERIALIZER, Order.class).skipped())
        .containsOnlyKeys("newer");
  }

  @Test
  void leavesOutExpiredEntries() throws InterruptedException {
    fill(true);
    store.put("b", order(20, State.PAID), Duration.ofMillis(1));
    Thread.sleep(5);
    assertThat(keys(field("state").equalTo(State.PAID))).containsOnly("c");
  }

  @Test
  void refusesWhatCouldOnlyGiveAnEmptyAnswer() {
    for (Runnable call :
        List.<Runnable>of(
            () -> StoreQueries.on(Clusters.Shared.MEMBER, "Orders"),
            () -> field("lines["),
            () -> field("total").equalTo(List.of(1)),
            () -> field("total").between(1, "9"),
            () -> field("total").atLeast(null))) {
      assertThatThrownBy(call::run).isInstanceOf(IllegalArgumentException.class);
    }
  }
}
