package dev.pannier.internal.engine.model;

import dev.pannier.internal.Primitives;
import dev.pannier.internal.guard.HashWork;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fits a stored value to a field whose type has changed. No conversion loses anything. */
public final class Conversions {
  private Conversions() {}

  /** Returns the value as an instance of the type or of its box, or null if it does not fit. */
  public static @Nullable Object convert(Object value, Class<?> type) {
    Class<?> target = Primitives.boxed(type);
    if (target.isInstance(value)) {
      return value;
    }
    if (value instanceof Character letter) {
      return fromWhole(letter, target);
    }
    if (value instanceof Double || value instanceof Float) {
      return fromFraction(((Number) value).doubleValue(), target);
    }
    return value instanceof Number whole && Primitives.isStringOrBox(value.getClass())
        ? fromWhole(whole.longValue(), target)
        : null;
  }

  private static @Nullable Object fromWhole(long value, Class<?> target) {
    if (target == Long.class) {
      return value;
    } else if (target == Integer.class && value == (int) value) {
      return (int) value;
    } else if (target == Short.class && value == (short) value) {
      return (short) value;
    } else if (target == Byte.class && value == (byte) value) {
      return (byte) value;
    } else if (target == Character.class && value == (char) value) {
      return (char) value;
    } else if (target == Double.class || target == Float.class) {
      return isWhole((double) value) && (long) (double) value == value
          ? fromFraction((double) value, target)
          : null;
    }
    return null;
  }

  private static @Nullable Object fromFraction(double value, Class<?> target) {
    if (target == Double.class) {
      return value;
    } else if (target == Float.class) {
      return Double.isNaN(value) || (float) value == value ? (Object) (float) value : null;
    }
    return isWhole(value) ? fromWhole((long) value, target) : null;
  }

  /** A cast saturates, so 2^63 would pass for the largest long. */
  private static boolean isWhole(double value) {
    return (double) (long) value == value && value != 0x1p63;
  }

  /**
   * Returns the class of something inside a JDK collection, map or optional that the declared type
   * does not admit, or null. The JVM would notice only when the application touched it.
   */
  static @Nullable Class<?> misfitInside(@Nullable Object value, Type declared, HashWork work) {
    if (value == null) {
      return null;
    }
    if (declared instanceof WildcardType wildcard) {
      return misfitInside(value, wildcard.getUpperBounds()[0], work);
    }
    if (!(declared instanceof ParameterizedType generic)) {
      return declared instanceof Class<?> type && !type.isInstance(value) ? value.getClass() : null;
    }
    Class<?> raw = (Class<?>) generic.getRawType();
    if (!raw.isInstance(value)) {
      return value.getClass();
    }
    Type[] arguments = generic.getActualTypeArguments();
    // Only for the JDK's own types is it known what the arguments stand for.
    if (!Access.isJdk(raw)) {
      return null;
    } else if (value instanceof Map<?, ?> map && arguments.length == 2) {
      Class<?> key = misfitAmong(map.keySet(), arguments[0], work);
      return key != null ? key : misfitAmong(map.values(), arguments[1], work);
    } else if (value instanceof Collection<?> elements
        && arguments.length == 1
        && Iterable.class.isAssignableFrom(raw)) {
      return misfitAmong(elements, arguments[0], work);
    } else if (value instanceof Optional<?> optional) {
      return misfitInside(optional.orElse(null), arguments[0], work);
    }
    return null;
  }

  private static @Nullable Class<?> misfitAmong(
      Collection<?> values, Type declared, HashWork work) {
    // Shared collections are visited once for each path to them, as when they are hashed.
    work.charge(values.size() / 8);
    for (Object value : values) {
      Class<?> misfit = misfitInside(value, declared, work);
      if (misfit != null) {
        return misfit;
      }
    }
    return null;
  }
}
