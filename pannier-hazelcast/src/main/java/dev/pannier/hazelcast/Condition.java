package dev.pannier.hazelcast;

import static dev.pannier.hazelcast.Arguments.notNull;

import dev.pannier.hazelcast.internal.query.Clause;
import dev.pannier.hazelcast.internal.query.FieldValue;
import dev.pannier.hazelcast.internal.query.Route;
import dev.pannier.inspect.FieldPath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a query asks of an entry. Immutable.
 *
 * <pre>{@code
 * field("total").atLeast(100).and(field("items[*].name").in(List.of("tea", "jam")))
 * }</pre>
 *
 * <p>A condition sees the names and values that were stored, whichever version of a class wrote
 * them. A field that an entry does not have is null. Where a path has several values, one that
 * matches is enough.
 *
 * <p>Numbers compare by value, whatever their types. An enum constant is its name, and a character
 * is text. A {@code Date}, {@code Instant}, {@code OffsetDateTime} or {@code ZonedDateTime} is its
 * instant. Values of different sorts are never equal, nor in each other's ranges.
 */
public final class Condition {
  final Clause clause;

  private Condition(Clause clause) {
    this.clause = clause;
  }

  /** Returns the condition that every entry meets. */
  public static Condition all() {
    return new Condition(new Clause.Joined(true, List.of()));
  }

  /**
   * Starts a condition on the values at a path, such as {@code customer.name}.
   *
   * @throws IllegalArgumentException if the text is not a {@link FieldPath}
   */
  public static Field field(String path) {
    return new Field(new Route(path));
  }

  /** Returns the condition that both hold. */
  public Condition and(Condition other) {
    return join(true, other);
  }

  /** Returns the condition that either holds. */
  public Condition or(Condition other) {
    return join(false, other);
  }

  /** Returns the condition that this one does not hold. No index helps with it. */
  public Condition negate() {
    return new Condition(new Clause.Not(clause));
  }

  /** Keeps a long chain flat, so that members need no deep stack for it. */
  private Condition join(boolean all, Condition other) {
    List<Clause> clauses = new ArrayList<>();
    for (Clause part : List.of(clause, notNull(other, "other").clause)) {
      clauses.addAll(
          part instanceof Clause.Joined joined && joined.all() == all
              ? joined.clauses()
              : List.of(part));
    }
    return new Condition(new Clause.Joined(all, clauses));
  }

  /**
   * The values at one path. Each method throws {@link IllegalArgumentException} for an argument
   * that is not a number, text, enum constant, boolean, {@code UUID} or time, and a range does so
   * for null.
   */
  public static final class Field {
    private final Route route;

    private Field(Route route) {
      this.route = route;
    }

    /** Matches this value; null matches a null and an absent field. */
    public Condition equalTo(@Nullable Object value) {
      return in(Collections.singletonList(value));
    }

    /** Matches a null, an absent field, and no elements. */
    public Condition isNull() {
      return equalTo(null);
    }

    /** Matches any of these values. */
    public Condition in(Collection<?> values) {
      List<Clause.Range> points =
          notNull(values, "values").stream()
              .map(Field::comparable)
              .sorted()
              .distinct()
              .map(value -> new Clause.Range(value, value))
              .toList();
      return new Condition(new Clause.Within(route, points));
    }

    /** Matches both ends, and all between them. */
    public Condition between(Object from, Object to) {
      if (!bound(from).isSameSort(bound(to))) {
        throw new IllegalArgumentException(
            "A "
                + from.getClass().getName()
                + " cannot be compared with a "
                + to.getClass().getName());
      }
      return range(bound(from), bound(to));
    }

    /** Matches what is above this value. */
    public Condition greaterThan(Object value) {
      return range(bound(value).justAbove(), bound(value).aboveAll());
    }

    /** Matches this value, and what is above it. */
    public Condition atLeast(Object value) {
      return range(bound(value), bound(value).aboveAll());
    }

    /** Matches what is below this value. */
    public Condition lessThan(Object value) {
      return range(bound(value).belowAll(), bound(value).justBelow());
    }

    /** Matches this value, and what is below it. */
    public Condition atMost(Object value) {
      return range(bound(value).belowAll(), bound(value));
    }

    private Condition range(FieldValue from, FieldValue to) {
      return new Condition(
          new Clause.Within(
              route, from.compareTo(to) > 0 ? List.of() : List.of(new Clause.Range(from, to))));
    }

    private static FieldValue bound(Object value) {
      return comparable(notNull(value, "the end of a range"));
    }

    private static FieldValue comparable(@Nullable Object value) {
      FieldValue comparable = FieldValue.of(value);
      if (value != null && comparable.isComposite()) {
        throw new IllegalArgumentException(
            "Stored fields cannot be compared with a "
                + value.getClass().getTypeName()
                + ". Compare its fields, or for any of several values call in(...)");
      }
      return comparable;
    }
  }
}
