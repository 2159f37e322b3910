package dev.pannier.internal;

import dev.pannier.Codec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The codecs given to the builder. Immutable. */
public final class UserCodecs {
  public static final UserCodecs NONE = new UserCodecs(List.of());

  /** Data is stored under the name of {@code type}, whichever subclass the value had. */
  public record Entry(Class<?> type, boolean subclasses, Codec<Object> codec) {}

  private final List<Entry> entries;

  private UserCodecs(List<Entry> entries) {
    this.entries = entries;
  }

  @SuppressWarnings("unchecked") // The codec is only given values that are instances of the type.
  public UserCodecs with(Class<?> type, boolean subclasses, Codec<?> codec) {
    if (named(type.getName()) != null) {
      throw new IllegalArgumentException(type.getName() + " already has a codec");
    }
    if (type.isPrimitive() || type == Object.class || Primitives.isStringOrBox(type)) {
      throw new IllegalArgumentException(
          type.getName() + " is part of the format itself, and cannot have a codec");
    }
    List<Entry> more = new ArrayList<>(entries);
    more.add(new Entry(type, subclasses, (Codec<Object>) codec));
    return new UserCodecs(List.copyOf(more));
  }

  /** Returns the most specific codec that covers {@code type}; of unrelated ones, the first. */
  public @Nullable Entry covering(Class<?> type) {
    Entry best = null;
    for (Entry entry : entries) {
      boolean covers = entry.subclasses ? entry.type.isAssignableFrom(type) : entry.type == type;
      if (covers && (best == null || best.type.isAssignableFrom(entry.type))) {
        best = entry;
      }
    }
    return best;
  }

  public @Nullable Entry named(String className) {
    for (Entry entry : entries) {
      if (entry.type.getName().equals(className)) {
        return entry;
      }
    }
    return null;
  }
}
