package dev.pannier.internal.engine.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tables of objects by id. Their length is a multiple of {@link #FEW}, and unused slots are null.
 */
final class ObjectArrays {
  /** Half of G1's smallest region, in references of eight bytes. */
  private static final int LARGE = 1 << 16;

  /** Objects are scanned this many at a time, with no branch on their number. */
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

  /**
   * G1 puts a large array straight into the old generation, where it keeps all that it points to
   * alive through young collections, long after it is dead itself.
   */
  static void abandon(@Nullable Object[] objects) {
    if (objects.length >= LARGE) {
      Arrays.fill(objects, null);
    }
  }

  /** Returns where this very object is among the first {@code count}, or -1. */
  static int indexOf(@Nullable Object[] objects, int count, Object object) {
    // Setting up a loop costs as much as one block.
    if (isInBlock(objects, 0, object)) {
      return indexFrom(objects, 0, object);
    }
    return count <= FEW ? -1 : indexInOtherBlocks(objects, count, object);
  }

  private static int indexInOtherBlocks(@Nullable Object[] objects, int count, Object object) {
    for (int first = FEW; first < count; first += FEW) {
      if (isInBlock(objects, first, object)) {
        return indexFrom(objects, first, object);
      }
    }
    return -1;
  }

  private static boolean isInBlock(@Nullable Object[] objects, int first, Object object) {
    return objects[first + 7] == object
        || objects[first] == object
        || objects[first + 1] == object
        || objects[first + 2] == object
        || objects[first + 3] == object
        || objects[first + 4] == object
        || objects[first + 5] == object
        || objects[first + 6] == object;
  }

  private static int indexFrom(@Nullable Object[] objects, int first, Object object) {
    int index = first;
    while (objects[index] != object) {
      index++;
    }
    return index;
  }
}
