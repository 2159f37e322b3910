package dev.pannier.internal.engine.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lets go of a table of objects. G1 puts a large array straight into the old generation, where it
 * keeps all that it points to alive through young collections, long after it is dead itself.
 */
final class ObjectArrays {
  /** Half of G1's smallest region, in references of eight bytes. */
  private static final int LARGE = 1 << 16;

  private ObjectArrays() {}

  static @Nullable Object[] grow(@Nullable Object[] objects, int size) {
    @Nullable Object[] larger = Arrays.copyOf(objects, size);
    abandon(objects);
    return larger;
  }

  static void abandon(@Nullable Object[] objects) {
    if (objects.length >= LARGE) {
      Arrays.fill(objects, null);
    }
  }
}
