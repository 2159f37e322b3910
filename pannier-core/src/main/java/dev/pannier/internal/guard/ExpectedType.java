package dev.pannier.internal.guard;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.Primitives;
import org.jspecify.annotations.Nullable;

/** The check of a message's root against the type that the caller named. */
public final class ExpectedType {
  private ExpectedType() {}

  public static void check(Class<?> expected, Class<?> found) {
    if (expected != Object.class && !Primitives.boxed(expected).isAssignableFrom(found)) {
      throw new IncompatibleClassException(
          "Expected a "
              + expected.getTypeName()
              + ", but the message holds a "
              + found.getTypeName());
    }
  }

  @SuppressWarnings("unchecked") // Just checked.
  public static <T> @Nullable T cast(Class<T> expected, @Nullable Object value) {
    if (value != null) {
      check(expected, value.getClass());
    }
    return (T) value;
  }
}
