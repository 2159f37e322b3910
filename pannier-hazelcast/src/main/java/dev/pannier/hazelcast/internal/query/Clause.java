package dev.pannier.hazelcast.internal.query;

import com.hazelcast.query.Predicate;
import com.hazelcast.query.Predicates;
import dev.pannier.SerializationException;
import dev.pannier.inspect.StoredMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A condition, as members evaluate it. */
public sealed interface Clause {

  /** Throws if the message cannot answer. */
  boolean holds(StoredMessage message);

  /**
   * Returns a predicate that indexes can answer, for at least the entries that match or cannot be
   * queried; or null if that may be any entry.
   */
  @Nullable Predicate<String, byte[]> candidates();

  /** Both ends are included. */
  record Range(FieldValue from, FieldValue to) {}

  /** Some value at the path is in one of the ranges, which are in order and do not overlap. */
  record Within(Route route, List<Range> ranges) implements Clause {
    @Override
    public boolean holds(StoredMessage message) {
      boolean onlyAsksForNull =
          ranges.size() == 1 && ranges.get(0).to().kind == FieldValue.Kind.NULL;
      boolean holds = false;
      for (Object found : route.valuesIn(message)) {
        holds |= contains(onlyAsksForNull ? FieldValue.of(found) : route.scalar(found));
      }
      return holds;
    }

    private boolean contains(FieldValue value) {
      int low = 0;
      int high = ranges.size() - 1;
      while (low <= high) {
        int middle = (low + high) >>> 1;
        if (value.compareTo(ranges.get(middle).from()) < 0) {
          high = middle - 1;
        } else if (value.compareTo(ranges.get(middle).to()) > 0) {
          low = middle + 1;
        } else {
          return true;
        }
      }
      return false;
    }

    @Override
    public Predicate<String, byte[]> candidates() {
      List<Predicate<?, ?>> any = new ArrayList<>();
      List<IndexKey> points =
          new ArrayList<>(
              List.of(new IndexKey(FieldValue.COMPOSITE), new IndexKey(FieldValue.UNREADABLE)));
      for (Range range : ranges) {
        if (range.from().equals(range.to())) {
          points.add(new IndexKey(range.from()));
        } else {
          any.add(
              Predicates.between(
                  route.attribute(), new IndexKey(range.from()), new IndexKey(range.to())));
        }
      }
      any.add(Predicates.in(route.attribute(), points.toArray(IndexKey[]::new)));
      return Predicates.or(any.toArray(Predicate<?, ?>[]::new));
    }
  }

  /** All of the clauses hold, or else any of them. */
  record Joined(boolean all, List<Clause> clauses) implements Clause {
    @Override
    public boolean holds(StoredMessage message) {
      // A clause that settles the answer does so even if another cannot be evaluated.
      SerializationException failure = null;
      for (Clause clause : clauses) {
        try {
          if (clause.holds(message) != all) {
            return !all;
          }
        } catch (SerializationException e) {
          failure = e;
        }
      }
      if (failure != null) {
        throw failure;
      }
      return all;
    }

    @Override
    public @Nullable Predicate<String, byte[]> candidates() {
      Predicate<?, ?>[] known =
          clauses.stream()
              .map(Clause::candidates)
              .filter(Objects::nonNull)
              .toArray(Predicate<?, ?>[]::new);
      if (known.length == 0 || (!all && known.length < clauses.size())) {
        return null;
      }
      return all ? Predicates.and(known) : Predicates.or(known);
    }
  }

  record Not(Clause clause) implements Clause {
    @Override
    public boolean holds(StoredMessage message) {
      return !clause.holds(message);
    }

    @Override
    public @Nullable Predicate<String, byte[]> candidates() {
      return null;
    }
  }
}
