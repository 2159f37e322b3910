package dev.pannier.kryo.internal.guard;

import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a collection decides where a key goes, and so what filling it can cost. */
public enum Placement {
  /** Without running any code of the key: lists, and maps by identity or by enum. */
  BLIND,
  /** With a comparator. */
  SORTED,
  /** In a table such as {@code HashMap}'s, whose crowded buckets become trees. */
  HASHED,
  /** In {@code Hashtable}'s plain chains. */
  CHAINED,
  /** In the next free slot of a table twice the size, as {@code Set.of} and {@code Map.of} do. */
  PROBED,
  /** By comparing it with every other key, as {@code CopyOnWriteArraySet} does. */
  SCANNED;

  /** What each key may cost for free, so that an ordinary collection of any size costs nothing. */
  public static final int FREE_STEPS_PER_KEY = 64;

  /** Returns a capacity at which a hash table takes {@code size} keys without growing. */
  public static int capacityFor(int size) {
    return (int) Math.min(1 << 30, size * 4L / 3 + 1);
  }

  /** Spends the work of placing {@code keys}. Call it before they are placed. */
  public void charge(Guard guard, Collection<? extends @Nullable Object> keys) {
    if (this == BLIND || this == SORTED) {
      return;
    }
    guard.chargeHashing(keys);
    int size = keys.size();
    if (this == HASHED || size <= FREE_STEPS_PER_KEY) {
      return;
    }
    long steps =
        this == SCANNED ? pairs(size) : this == CHAINED ? chainSteps(keys) : probeSteps(keys);
    guard.chargeSteps(Math.max(0, steps - (long) size * FREE_STEPS_PER_KEY));
  }

  private static long chainSteps(Collection<? extends @Nullable Object> keys) {
    long steps = 0;
    for (int load : loads(keys, capacityFor(keys.size()), Integer.MAX_VALUE)) {
      steps += pairs(load);
    }
    return steps;
  }

  private static long probeSteps(Collection<? extends @Nullable Object> keys) {
    int[] loads = loads(keys, 2 * keys.size(), -1);
    long steps = 0;
    int displaced = 0;
    // The first lap only finds how many keys wrap round the end of the table.
    for (int lap = 0; lap < 2; lap++) {
      steps = 0;
      for (int load : loads) {
        displaced = Math.max(0, displaced + load - 1);
        steps += displaced;
      }
    }
    return steps;
  }

  private static int[] loads(Collection<? extends @Nullable Object> keys, int slots, int mask) {
    int[] loads = new int[slots];
    for (Object key : keys) {
      loads[Math.floorMod(Objects.hashCode(key) & mask, slots)]++;
    }
    return loads;
  }

  private static long pairs(long count) {
    return count * (count - 1) / 2;
  }
}
