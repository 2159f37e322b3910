package dev.pannier.hazelcast.internal;

import org.jspecify.annotations.Nullable;

/** Checks of the public methods' arguments. */
public final class Arguments {
  private Arguments() {}

  public static <T> T notNull(@Nullable T argument, String name) {
    if (argument == null) {
      throw new IllegalArgumentException(name + " is null");
    }
    return argument;
  }
}
