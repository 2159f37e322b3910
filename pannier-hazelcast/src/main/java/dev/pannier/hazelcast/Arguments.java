package dev.pannier.hazelcast;

import org.jspecify.annotations.Nullable;

/** Checks on what callers pass in. */
final class Arguments {
  private Arguments() {}

  static <T> T notNull(@Nullable T argument, String name) {
    if (argument == null) {
      throw new IllegalArgumentException(name + " is null");
    }
    return argument;
  }
}
