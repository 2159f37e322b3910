package dev.pannier.internal.engine.builtin;

import org.jspecify.annotations.Nullable;

/**
 * Immutable JDK values that are slow to parse from their names, of which an application has few.
 */
abstract class RecentNames<V> {
  private static final int SLOTS = 64;
  private static final int MAX_LENGTH = 64;

  private record Parsed<V>(String name, V value) {}

  // Entries are immutable, so a race costs at most one more parse.
  @SuppressWarnings("unchecked")
  private final @Nullable Parsed<V>[] recent = (Parsed<V>[]) new Parsed<?>[SLOTS];

  abstract V parse(String name);

  final V get(String name) {
    int slot = name.hashCode() & (SLOTS - 1);
    Parsed<V> parsed = recent[slot];
    if (parsed != null && parsed.name.equals(name)) {
      return parsed.value;
    }
    V value = parse(name);
    if (name.length() <= MAX_LENGTH) {
      recent[slot] = new Parsed<>(name, value);
    }
    return value;
  }
}
