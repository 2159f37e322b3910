package dev.pannier.hazelcast.internal.query;

import dev.pannier.hazelcast.internal.store.Stamp;
import dev.pannier.inspect.StoredMessage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a query wants from each matching entry. If it throws, it has taken nothing from it.
 */
public interface Gatherer<G extends Gatherer<G>> {
  void add(String key, byte[] stored, StoredMessage message);

  void merge(G other);

  /** Counts entries. */
  final class Count implements Gatherer<Count> {
    public long count;

    @Override
    public void add(String key, byte[] stored, StoredMessage message) {
      count++;
    }

    @Override
    public void merge(Count other) {
      count += other.count;
    }
  }

  /** The messages, by key. */
  final class Messages implements Gatherer<Messages> {
    public final Map<String, byte[]> byKey = new HashMap<>();

    @Override
    public void add(String key, byte[] stored, StoredMessage message) {
      byKey.put(key, Stamp.message(stored));
    }

    @Override
    public void merge(Messages other) {
      byKey.putAll(other.byKey);
    }
  }

  /** For each key, the values at each path. */
  final class Rows implements Gatherer<Rows> {
    public final Map<String, List<@Nullable Object>> byKey = new HashMap<>();
    private final List<Route> routes;

    public Rows(List<Route> routes) {
      this.routes = routes;
    }

    @Override
    public void add(String key, byte[] stored, StoredMessage message) {
      List<@Nullable Object> row = new ArrayList<>();
      for (Route route : routes) {
        row.add(route.projection(message));
      }
      byKey.put(key, row);
    }

    @Override
    public void merge(Rows other) {
      byKey.putAll(other.byKey);
    }
  }

  /** How often each value occurs at a path. Values that compare as equal count as one. */
  final class Frequencies implements Gatherer<Frequencies> {
    private final Map<FieldValue, Tally> tallies = new TreeMap<>();
    private final Route route;

    private record Tally(@Nullable Object example, long count) {
      Tally plus(Tally other) {
        return new Tally(example, count + other.count);
      }
    }

    public Frequencies(Route route) {
      this.route = route;
    }

    @Override
    public void add(String key, byte[] stored, StoredMessage message) {
      List<@Nullable Object> values = route.valuesIn(message);
      values.forEach(route::scalar);
      values.forEach(
          value -> tallies.merge(FieldValue.of(value), new Tally(value, 1), Tally::plus));
    }

    @Override
    public void merge(Frequencies other) {
      other.tallies.forEach((value, tally) -> tallies.merge(value, tally, Tally::plus));
    }

    public Map<@Nullable Object, Long> inOrder() {
      Map<@Nullable Object, Long> counts = new LinkedHashMap<>();
      tallies.values().forEach(tally -> counts.put(tally.example(), tally.count()));
      return counts;
    }
  }

  /** The count, sum and extremes of the numbers at a path. */
  final class Numbers implements Gatherer<Numbers> {
    /** Beyond any double. Without a bound, adding 1e999999999 to 1 would fill a member's heap. */
    private static final int MAX_SCALE = 1000;

    public long count;
    public BigDecimal sum = BigDecimal.ZERO;
    public @Nullable BigDecimal min;
    public @Nullable BigDecimal max;
    private final Route route;

    public Numbers(Route route) {
      this.route = route;
    }

    @Override
    public void add(String key, byte[] stored, StoredMessage message) {
      List<BigDecimal> numbers = new ArrayList<>();
      for (Object found : route.valuesIn(message)) {
        FieldValue value = route.scalar(found);
        if (value.kind != FieldValue.Kind.NULL) {
          if (value.kind != FieldValue.Kind.NUMBER
              || value.isInfinite()
              || Math.abs((long) value.exact().scale()) > MAX_SCALE) {
            throw route.failure("leads to a value that is not a number that can be summed");
          }
          numbers.add(value.exact());
        }
      }
      numbers.forEach(number -> include(1, number, number, number));
    }

    @Override
    public void merge(Numbers other) {
      if (other.min != null && other.max != null) {
        include(other.count, other.sum, other.min, other.max);
      }
    }

    private void include(long more, BigDecimal total, BigDecimal least, BigDecimal greatest) {
      count += more;
      sum = sum.add(total);
      min = min == null ? least : min.min(least);
      max = max == null ? greatest : max.max(greatest);
    }
  }
}
