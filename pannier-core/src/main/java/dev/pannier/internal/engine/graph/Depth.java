package dev.pannier.internal.engine.graph;

import dev.pannier.spi.Limits;
import java.util.Arrays;

/** What the writer and the reader agree on about depth. */
final class Depth {
  /** From this many open objects on, chains continue in frames on the heap. */
  static final int RECURSION = 512;

  /** A level of a map, set or record takes this many more levels' worth of stack. */
  static final int NESTING_WEIGHT = 4;

  /**
   * Hooks nest as deep as the stack allows, as they do in Java, unless the limit is set below this.
   */
  static final int DEFAULT_LIMIT = Limits.DEFAULTS.maxDepth();

  /** Reading a hook takes more stack than writing it, so a deeper value gets a trial. */
  static final int SAFE_FOR_HOOKS = 256;

  private Depth() {}

  /** Returns where {@code id} is among the ascending ids of the open objects, or less than 0. */
  static int indexOf(int[] open, int depth, int id) {
    // Most references point to a near ancestor, or to something that came after it.
    int nearby = Math.max(0, depth - 4);
    for (int i = depth - 1; i >= nearby; i--) {
      if (open[i] <= id) {
        return open[i] == id ? i : -1;
      }
    }
    return Arrays.binarySearch(open, 0, nearby, id);
  }
}
