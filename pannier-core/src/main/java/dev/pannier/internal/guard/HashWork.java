package dev.pannier.internal.guard;

import dev.pannier.spi.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Dictionary;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One message's budget for filling hash tables, spent before the tables are filled.
 *
 * <p>A step is one element that {@code hashCode} or {@code equals} visits. Two things make a small
 * message costly: keys with one hash code, each compared with all before it, and collections as
 * keys that share their members, whose cost doubles with every level. Each key brings a few free
 * steps, so that an ordinary collection of any size costs nothing.
 */
public final class HashWork {
  private static final int FREE_STEPS_PER_KEY = 64;

  /** So many keys of one step each need no more than their free steps, however they collide. */
  public static final int HARMLESS_KEYS = 2 * FREE_STEPS_PER_KEY;

  private static final long TURNS_PER_STACK = 1000;

  /** For a subclass of a JDK collection: whether it leaves hashing and its members to the JDK. */
  private static final class HashedByJdk extends ClassValue<Boolean> {
    static final HashedByJdk CLASSES = new HashedByJdk();

    @Override
    protected Boolean computeValue(Class<?> type) {
      try {
        Class<?> hasher = type.getMethod("hashCode").getDeclaringClass();
        String members = Map.class.isAssignableFrom(type) ? "entrySet" : "iterator";
        return hasher != Object.class
            && hasher != IdentityHashMap.class
            && hasher.getClassLoader() == null
            && type.getMethod(members).getDeclaringClass().getClassLoader() == null
            && type.getMethod("size").getDeclaringClass().getClassLoader() == null;
      } catch (NoSuchMethodException | LinkageError e) {
        return false;
      }
    }
  }

  private record Level(Object composite, Iterator<?> members) {}

  private final Limits limits;
  private long left;
  private boolean hashedKeys;

  public HashWork(Limits limits) {
    this.limits = limits;
    this.left = Math.min(limits.maxHashWork(), Long.MAX_VALUE / 2);
  }

  /** Returns whether hashing {@code value} visits other values through the JDK's own code. */
  public static boolean isComposite(@Nullable Object value) {
    if (value == null || value instanceof String || value instanceof Number) {
      return false;
    } else if (value.getClass().getClassLoader() != null) {
      return (value instanceof AbstractCollection
              || value instanceof AbstractMap
              || value instanceof Dictionary)
          && HashedByJdk.CLASSES.get(value.getClass());
    }
    return value instanceof List
        || value instanceof Set
        || (value instanceof Map && !(value instanceof IdentityHashMap))
        || value instanceof Map.Entry
        || value instanceof Optional;
  }

  /** Charges for a table with chained buckets, such as {@code HashMap}'s. */
  public void chargeTable(Collection<? extends @Nullable Object> keys) {
    long weight = chargeKeys(keys);
    if (isHarmless(keys, weight) || sortAmongThemselves(keys)) {
      return;
    }
    // Equal hash codes share a counter. So do a few others, by chance, at a step or so per key.
    int[] counters = new int[Integer.highestOneBit(keys.size()) * 2];
    int shift = Integer.numberOfLeadingZeros(counters.length - 1);
    for (int hash : hashesOf(keys)) {
      charge(counters[(hash * 0x9E3779B9) >>> shift]++ * weight);
    }
  }

  /**
   * Charges for a table of {@code slots} that has no trees to fall back on: one with plain chains,
   * as {@code Hashtable} has, or one that probes the next slot, as {@code Set.of} does.
   */
  public void chargeFlatTable(
      Collection<? extends @Nullable Object> keys, int slots, boolean probes) {
    long weight = chargeKeys(keys);
    if (isHarmless(keys, weight)) {
      return;
    }
    int[] load = new int[slots];
    for (int hash : hashesOf(keys)) {
      int slot = Math.floorMod(probes ? hash : hash & Integer.MAX_VALUE, slots);
      while (probes && load[slot] != 0) {
        slot = slot + 1 == slots ? 0 : slot + 1;
        charge(weight);
      }
      charge(load[slot]++ * weight);
    }
  }

  /** Charges for hashing one key of a table that is filled as it is read, and returns the cost. */
  public long chargeKey(@Nullable Object key) {
    left += FREE_STEPS_PER_KEY;
    long before = left;
    chargeContent(key);
    return 1 + before - left;
  }

  public void charge(long steps) {
    if (steps > left) {
      throw LimitErrors.hashWork(limits);
    }
    left -= steps;
  }

  /** Returns whether code of the application may have run here, in a key's {@code hashCode}. */
  public boolean hasHashedKeys() {
    return hashedKeys;
  }

  /** Returns whether even the worst collisions would cost no more than the keys' free steps. */
  public static boolean isHarmless(Collection<?> keys, long weight) {
    return keys.size() < 2 || keys.size() * weight <= HARMLESS_KEYS;
  }

  /** Returns the words that hashing a large number or bit set goes through. */
  private static int wordsOf(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.unscaledValue().bitLength() / Integer.SIZE;
    } else if (value instanceof BigInteger integer) {
      return integer.bitLength() / Integer.SIZE;
    }
    return value instanceof BitSet bits ? bits.length() / Long.SIZE : 0;
  }

  /** Charges for hashing each key once, and returns the mean cost of a key. */
  private long chargeKeys(Collection<? extends @Nullable Object> keys) {
    left += (long) keys.size() * FREE_STEPS_PER_KEY;
    long before = left;
    // Asking for an interface that a class lacks is slow, and most keys have one class.
    Class<?> simple = null;
    for (Object key : keys) {
      if (key != null && key.getClass() != simple && isComposite(key)) {
        chargeMembers(key);
      } else {
        simple = key == null ? null : key.getClass();
        charge(wordsOf(key));
      }
    }
    return 1 + (before - left) / Math.max(1, keys.size());
  }

  private void chargeContent(@Nullable Object key) {
    if (key != null && isComposite(key)) {
      chargeMembers(key);
    } else {
      charge(wordsOf(key));
    }
  }

  private void chargeMembers(Object key) {
    long before = left;
    boolean holdsItself = false;
    ArrayDeque<Level> path = new ArrayDeque<>();
    IdentityHashMap<Object, Object> onPath = new IdentityHashMap<>(2);
    path.add(enter(key));
    while (!path.isEmpty()) {
      if (!path.getLast().members.hasNext()) {
        onPath.remove(path.removeLast().composite);
        continue;
      }
      Object member = path.getLast().members.next();
      if (member != null && isComposite(member)) {
        // Entering a collection takes an iterator, which costs several plain steps.
        charge(8);
        if (member == key || onPath.put(member, member) != null) {
          holdsItself = true;
        } else {
          path.add(enter(member));
        }
      } else {
        charge(wordsOf(member));
      }
    }
    if (holdsItself) {
      // Its hashCode goes round until the stack ends.
      charge(Math.min(before - left, Integer.MAX_VALUE) * TURNS_PER_STACK);
    }
  }

  private Level enter(Object composite) {
    Collection<?> members;
    if (composite instanceof Map<?, ?> map) {
      List<@Nullable Object> keysAndValues = new ArrayList<>();
      map.forEach((key, value) -> Collections.addAll(keysAndValues, key, value));
      members = keysAndValues;
    } else if (composite instanceof Collection<?> collection) {
      members = collection;
    } else if (composite instanceof Map.Entry<?, ?> entry) {
      members = Arrays.asList(entry.getKey(), entry.getValue());
    } else {
      members = Collections.singletonList(((Optional<?>) composite).orElse(null));
    }
    charge(members.size());
    return new Level(composite, members.iterator());
  }

  /** A crowded {@code HashMap} bucket becomes a tree, if its keys are comparable and alike. */
  private static boolean sortAmongThemselves(Collection<? extends @Nullable Object> keys) {
    Class<?> common = null;
    for (Object key : keys) {
      if (key != null && key.getClass() != common) {
        if (common != null || !isSelfSorting(key)) {
          return false;
        }
        common = key.getClass();
      }
    }
    return true;
  }

  /** Returns whether keys of this class alone can never make a {@code HashMap} slow. */
  public static boolean isSelfSorting(Object key) {
    return key instanceof String
        || key instanceof Integer
        || key instanceof Long
        || key instanceof Enum
        || key instanceof Double
        || key instanceof Character
        || key instanceof UUID;
  }

  private int[] hashesOf(Collection<? extends @Nullable Object> keys) {
    hashedKeys = true;
    Object[] snapshot = keys.toArray();
    int[] hashes = new int[snapshot.length];
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = snapshot[i] == null ? 0 : snapshot[i].hashCode();
    }
    return hashes;
  }
}
