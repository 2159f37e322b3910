package dev.pannier.kryo.internal.headerless;

import dev.pannier.kryo.internal.guard.Guard;
import dev.pannier.kryo.internal.guard.Placement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * Charges the hashing of tables that Kryo's own serializers fill. Those add each key as soon as it
 * is read, so the keys are watched on their way there.
 */
final class TableWatch {

  /** A value that is being read. */
  private static final class Level {
    Placement placement = Placement.BLIND;
    boolean classKnown;
    boolean isMap;
    boolean valueIsNext;
    final List<@Nullable Object> keys = new ArrayList<>();

    void become(Class<?> type) {
      placement = placementOf(type);
      isMap = Map.class.isAssignableFrom(type);
      classKnown = true;
    }
  }

  private final List<Level> levels = new ArrayList<>();

  /** Starts a value at {@code depth}, and returns that. */
  int enter(int depth, @Nullable Class<?> declared) {
    while (levels.size() <= depth) {
      levels.add(new Level());
    }
    Level level = levels.get(depth);
    level.keys.clear();
    level.valueIsNext = false;
    level.classKnown = false;
    if (declared != null) {
      level.become(declared);
    }
    return depth;
  }

  /** The first class read inside {@code readClassAndObject} is that of its value. */
  void classRead(int depthInside, Class<?> type) {
    Level level = levels.get(depthInside - 1);
    if (!level.classKnown) {
      level.become(type);
    }
  }

  /** Takes a value that the level above is about to get. */
  void read(Guard guard, int depth, @Nullable Object value) {
    if (depth == 0) {
      return;
    }
    Level table = levels.get(depth - 1);
    boolean isKey = table.placement != Placement.BLIND && !table.valueIsNext;
    table.valueIsNext = table.isMap && !table.valueIsNext;
    if (isKey) {
      table.keys.add(value);
      // Each key by itself, for its own cost; all of them at each doubling, for collisions.
      boolean doubled = Integer.bitCount(table.keys.size()) == 1;
      table.placement.charge(guard, doubled ? table.keys : Collections.singletonList(value));
    }
  }

  void written(Guard guard, Object value) {
    if (value instanceof Set<?> set) {
      placementOf(set.getClass()).charge(guard, set);
    } else if (value instanceof Map<?, ?> map) {
      placementOf(map.getClass()).charge(guard, map.keySet());
    }
  }

  void clear() {
    levels.clear();
  }

  private static Placement placementOf(Class<?> type) {
    if ((!Set.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type))
        || SortedSet.class.isAssignableFrom(type)
        || SortedMap.class.isAssignableFrom(type)
        || type == IdentityHashMap.class) {
      return Placement.BLIND;
    } else if (type == Hashtable.class) {
      return Placement.CHAINED;
    } else if (type == CopyOnWriteArraySet.class) {
      return Placement.SCANNED;
    }
    return type.getName().startsWith("java.util.ImmutableCollections$")
        ? Placement.PROBED
        : Placement.HASHED;
  }
}
