package dev.pannier.hazelcast.internal.query;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A value as queries and indexes compare it.
 *
 * <p>A field can have another type in each version of a class, and Hazelcast fails on two values
 * that it cannot compare, even in the middle of a put. So these have one order: by kind, and then
 * by value. All numbers are one kind, as are all texts and all instants.
 */
public final class FieldValue implements Comparable<FieldValue> {
  enum Kind {
    NULL,
    NUMBER,
    NOT_A_NUMBER,
    TEXT,
    /** Any other comparable JDK value; each class has an order of its own. */
    OTHER,
    /** An object, a collection or an array. */
    COMPOSITE,
    UNREADABLE
  }

  public static final FieldValue NULL = new FieldValue(Kind.NULL, "", 0);
  static final FieldValue COMPOSITE = new FieldValue(Kind.COMPOSITE, "", 0);
  static final FieldValue UNREADABLE = new FieldValue(Kind.UNREADABLE, "", 0);

  private static final int JUST = 1;
  private static final int UTMOST = 2;
  private static final long EXACT_IN_A_DOUBLE = 1L << 53;

  private static final Set<Class<?>> ORDERED =
      Set.of(
          Boolean.class,
          UUID.class,
          Instant.class,
          Duration.class,
          LocalDate.class,
          LocalTime.class,
          LocalDateTime.class,
          OffsetTime.class,
          Year.class,
          YearMonth.class,
          MonthDay.class);

  final Kind kind;

  /** A number is a {@code Long}, a {@code Double} or a {@code BigDecimal}. */
  final Object value;

  /** For the end of a range: just below or above the value, or below or above all of its sort. */
  private final int shift;

  private FieldValue(Kind kind, Object value, int shift) {
    this.kind = kind;
    this.value = value;
    this.shift = shift;
  }

  /** Converts what a path led to, or what a caller compares it with. */
  public static FieldValue of(@Nullable Object given) {
    Object value = plain(given);
    if (value == null) {
      return NULL;
    } else if (value instanceof Long || value instanceof BigDecimal) {
      return new FieldValue(Kind.NUMBER, value, 0);
    } else if (value instanceof Double number) {
      return new FieldValue(number.isNaN() ? Kind.NOT_A_NUMBER : Kind.NUMBER, number + 0.0, 0);
    } else if (value instanceof String) {
      return new FieldValue(Kind.TEXT, value, 0);
    } else if (ORDERED.contains(value.getClass())) {
      return new FieldValue(Kind.OTHER, value, 0);
    }
    return COMPOSITE;
  }

  @SuppressWarnings("JavaUtilDate")
  private static @Nullable Object plain(@Nullable Object value) {
    if (value == null
        || value instanceof Long
        || value instanceof String
        || value instanceof Double
        || value instanceof BigDecimal) {
      return value;
    } else if (value instanceof Float number) {
      return Double.valueOf(number.toString()); // So that 0.1f equals 0.1.
    } else if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    } else if (value instanceof Integer
        || value instanceof Short
        || value instanceof Byte
        || value instanceof AtomicInteger
        || value instanceof AtomicLong) {
      return ((Number) value).longValue();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Date date) {
      // Two of its subclasses refuse toInstant, and the third has nanoseconds that only that gives.
      return date.getClass().getName().equals("java.sql.Timestamp")
          ? date.toInstant()
          : Instant.ofEpochMilli(date.getTime());
    } else if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    } else if (value instanceof ZonedDateTime time) {
      return time.toInstant();
    } else if (value instanceof AtomicBoolean flag) {
      return flag.get();
    } else if (value instanceof OptionalInt number) {
      return number.isPresent() ? Long.valueOf(number.getAsInt()) : null;
    } else if (value instanceof OptionalLong number) {
      return number.isPresent() ? number.getAsLong() : null;
    } else if (value instanceof OptionalDouble number) {
      return number.isPresent() ? number.getAsDouble() : null;
    } else if (value instanceof Class<?> type) {
      return type.getName();
    }
    boolean text =
        value instanceof CharSequence
            || value instanceof Character
            || value instanceof Locale
            || value instanceof Currency
            || value instanceof ZoneId
            || value instanceof Period
            || value instanceof Charset
            || value instanceof Path;
    return text ? value.toString() : value;
  }

  public boolean isComposite() {
    return kind == Kind.COMPOSITE;
  }

  public FieldValue justBelow() {
    return new FieldValue(kind, value, -JUST);
  }

  public FieldValue justAbove() {
    return new FieldValue(kind, value, JUST);
  }

  public FieldValue belowAll() {
    return new FieldValue(kind, value, -UTMOST);
  }

  public FieldValue aboveAll() {
    return new FieldValue(kind, value, UTMOST);
  }

  /** Returns whether both are numbers, both texts, or of the same other class. */
  public boolean isSameSort(FieldValue other) {
    return compareSort(other) == 0;
  }

  private int compareSort(FieldValue other) {
    return kind != Kind.OTHER || other.kind != Kind.OTHER
        ? kind.compareTo(other.kind)
        : value.getClass().getName().compareTo(other.value.getClass().getName());
  }

  @Override
  @SuppressWarnings("unchecked") // Values of one sort have one class, numbers apart.
  public int compareTo(FieldValue other) {
    int order = compareSort(other);
    if (order == 0 && Math.abs(shift) != UTMOST && Math.abs(other.shift) != UTMOST) {
      order =
          value.getClass() == other.value.getClass()
              ? ((Comparable<Object>) value).compareTo(other.value)
              : compareNumber(other);
    }
    return order != 0 ? order : Integer.compare(shift, other.shift);
  }

  private int compareNumber(FieldValue other) {
    double left = approximate();
    double right = other.approximate();
    if (left != right) {
      return left < right ? -1 : 1;
    } else if (isInfinite() || other.isInfinite()) {
      return isInfinite() == (left > 0) ? 1 : -1;
    }
    return exact().compareTo(other.exact());
  }

  boolean isInfinite() {
    return value instanceof Double number && number.isInfinite();
  }

  private double approximate() {
    return ((Number) value).doubleValue() + 0.0;
  }

  /** Returns a finite number. A fraction is the decimal that Java prints for it. */
  BigDecimal exact() {
    if (value instanceof Double number) {
      return Math.abs(number) < EXACT_IN_A_DOUBLE
          ? BigDecimal.valueOf(number)
          : new BigDecimal(number);
    }
    return value instanceof Long number ? BigDecimal.valueOf(number) : (BigDecimal) value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldValue that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    if (Math.abs(shift) == UTMOST) {
      return shift;
    }
    return kind == Kind.NUMBER ? Double.hashCode(approximate()) : value.hashCode();
  }
}
