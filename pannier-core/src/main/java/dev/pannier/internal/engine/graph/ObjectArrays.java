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

  /** Every table has room for this many. */
  static final int FEW = 8;

  private ObjectArrays() {}

  static @Nullable Object[] grow(@Nullable Object[] objects, int size) {
    @Nullable Object[] larger = Arrays.copyOf(objects, size);
    abandon(objects);
    return larger;
  }

  static void clear(@Nullable Object[] objects, int count) {
    if (count > FEW) {
      Arrays.fill(objects, 0, count, null);
    } else {
      // A constant bound makes this a few stores, with no loop.
      for (int i = 0; i < FEW; i++) {
        objects[i] = null;
      }
    }
  }

  static void abandon(@Nullable Object[] objects) {
    if (objects.length >= LARGE) {
      Arrays.fill(objects, null);
    }
  }
}
