package dev.pannier.internal;

import org.jspecify.annotations.Nullable;

/** Checks on what callers pass in. */
public final class Arguments {
  private Arguments() {}

  public static <T> T notNull(@Nullable T argument, String name) {
    if (argument == null) {
      throw new IllegalArgumentException(name + " is null");
    }
    return argument;
  }

  public static long positive(long argument, String name) {
    if (argument <= 0) {
      throw new IllegalArgumentException(name + " must be positive, but is " + argument);
    }
    return argument;
  }
}
