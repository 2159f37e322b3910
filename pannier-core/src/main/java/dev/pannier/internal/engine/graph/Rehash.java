package dev.pannier.internal.engine.graph;

import dev.pannier.IncompatibleClassException;
import dev.pannier.SerializationException;
import dev.pannier.internal.guard.HashWork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A hash or sorted collection with members that are part of an open cycle. Their hash codes and
 * order may still change, so the members are kept aside until the cycle closes.
 */
public final class Rehash {
  private static final int NEVER_FILLED = -1;

  private final int id;
  private final Object collection;
  private final KeyCost cost;
  private final boolean mutable;

  /** Elements; or keys and values in turn. */
  private @Nullable Object[] members;

  private int sizeAfterFill = NEVER_FILLED;
  private boolean fillFailed;
  private boolean metOwner;
  private boolean unforeseen;

  /** For an immutable table: the hash codes that its keys were placed by. */
  private int @Nullable [] placedBy;

  private Rehash(
      int id, Object collection, KeyCost cost, boolean mutable, @Nullable Object[] members) {
    this.id = id;
    this.collection = collection;
    this.cost = cost;
    this.mutable = mutable;
    this.members = members;
  }

  /** For a collection that does not hold its members yet. Some of them may be pending. */
  public static Rehash unfilled(
      GraphReader in, int id, Object collection, KeyCost cost, @Nullable Object[] members) {
    for (int i = 0; i < members.length; i++) {
      if (members[i] instanceof Pending pending) {
        int gap = i;
        pending.patchGap(in, built -> members[gap] = built);
      }
    }
    return new Rehash(id, collection, cost, true, members);
  }

  /** For a collection that other code has filled. An immutable one can only be checked. */
  public static Rehash filled(int id, Object collection, KeyCost cost, boolean mutable) {
    Rehash rehash = new Rehash(id, collection, cost, mutable, membersOf(collection));
    rehash.sizeAfterFill = rehash.size();
    // One key needs no table, and Set.of makes none for two.
    boolean isSetOf = collection instanceof Set && collection.getClass().getClassLoader() == null;
    if (!mutable && rehash.size() > (isSetOf ? 2 : 1)) {
      rehash.placedBy = rehash.hashCodes();
    }
    return rehash;
  }

  /** For a set or map that is only right if the hash codes of its keys stay as they are now. */
  public static Rehash unforeseen(int id, Object collection) {
    Rehash rehash = filled(id, collection, KeyCost.NONE, false);
    rehash.placedBy = rehash.hashCodes();
    rehash.unforeseen = true;
    return rehash;
  }

  public static SerializationException unforeseenCycle(Object collection) {
    return new IncompatibleClassException(
        "A "
            + collection.getClass().getName()
            + " could lose members. They are in a cycle that was written through a field which"
            + " has been removed, and are told apart by what is now read after them. Put the field"
            + " back to read this message");
  }

  public static @Nullable Object[] membersOf(Object collection) {
    if (!(collection instanceof Map<?, ?> map)) {
      return ((Collection<?>) collection).toArray();
    }
    List<@Nullable Object> members = new ArrayList<>(2 * map.size());
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      members.add(entry.getKey());
      members.add(entry.getValue());
    }
    return members.toArray();
  }

  /** Returns the elements, or every key. */
  public static List<@Nullable Object> keysOf(@Nullable Object[] members, boolean isMap) {
    if (!isMap) {
      return Arrays.asList(members);
    }
    @Nullable Object[] keys = new Object[members.length / 2];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = members[2 * i];
    }
    return Arrays.asList(keys);
  }

  public static void refill(Object collection, @Nullable Object[] members) {
    if (!SortedFill.appliesTo(collection)) {
      putEach(collection, members);
      return;
    }
    if (SortedFill.orderHasChanged(collection, members)) {
      putEach(collection, members);
      if (sizeOf(collection) == members.length / (collection instanceof Map ? 2 : 1)) {
        return;
      }
    }
    SortedFill.inStoredOrder(collection, members);
  }

  @SuppressWarnings("unchecked") // Generic types are erased; any member fits.
  private static void putEach(Object collection, @Nullable Object[] members) {
    if (collection instanceof Map<?, ?> map) {
      map.clear();
      for (int i = 0; i < members.length; i += 2) {
        ((Map<Object, Object>) collection).put(members[i], members[i + 1]);
      }
    } else {
      ((Collection<?>) collection).clear();
      for (Object member : members) {
        ((Collection<Object>) collection).add(member);
      }
    }
  }

  int id() {
    return id;
  }

  /** Returns whether a provisional fill has left members out. */
  boolean isShort() {
    return fillFailed || (sizeAfterFill != NEVER_FILLED && sizeAfterFill < keys().size());
  }

  /** Returns true the first time only. */
  boolean meetOwner() {
    boolean first = !metOwner;
    metOwner = true;
    return first;
  }

  /** Fills the collection if its members allow that yet. */
  void tryFill(HashWork work) {
    if (mutable) {
      try {
        cost.charge(work, keys());
        if (!isSound()) {
          fill();
        }
      } catch (RuntimeException halfRead) {
        // A half-read member may well throw. If it still does when complete, repair() says so.
        fillFailed = true;
      }
    }
  }

  /** Fills the collection again unless it is sound, and returns whether it did. */
  boolean repair(@Nullable HashWork work) {
    if (work != null) {
      cost.charge(work, keys());
    }
    if (isSound() || (work == null && collection instanceof Queue)) {
      return false;
    }
    if (unforeseen) {
      throw unforeseenCycle(collection);
    }
    if (!mutable) {
      throw new SerializationException(
          "A member of an immutable set or map is part of a cycle, and its hash code depends on"
              + " what is read after it. Use a mutable collection, or hash by a plain field");
    }
    fill();
    return true;
  }

  private boolean isSound() {
    // A queue finds its members whatever their order, so there is no telling.
    if (sizeAfterFill == NEVER_FILLED || fillFailed || collection instanceof Queue) {
      return false;
    }
    if (placedBy != null) {
      // A search may find a misplaced key by luck, and the luck differs in every JVM.
      return Arrays.equals(placedBy, hashCodes());
    }
    adoptChanges();
    for (Object key : keys()) {
      if (!(collection instanceof Map<?, ?> map
          ? map.containsKey(key)
          : ((Collection<?>) collection).contains(key))) {
        return false;
      }
    }
    return true;
  }

  /** Keeps what a hook has done to the collection since it was filled. */
  private void adoptChanges() {
    if (sizeAfterFill == keys().size()) {
      members = membersOf(collection);
      sizeAfterFill = size();
    } else if (size() != sizeAfterFill) {
      // Half-read members looked equal, so some are missing from the collection: keep both.
      @Nullable Object[] present = membersOf(collection);
      members = Arrays.copyOf(members, members.length + present.length);
      System.arraycopy(present, 0, members, members.length - present.length, present.length);
      sizeAfterFill = size();
    }
  }

  private void fill() {
    for (Object member : members) {
      if (member instanceof Pending) {
        throw Pending.refusal();
      }
    }
    if (sizeAfterFill != NEVER_FILLED && !fillFailed) {
      adoptChanges();
    }
    fillFailed = true;
    refill(collection, members);
    fillFailed = false;
    sizeAfterFill = size();
  }

  private int[] hashCodes() {
    return keys().stream().mapToInt(Objects::hashCode).toArray();
  }

  private List<@Nullable Object> keys() {
    return keysOf(members, collection instanceof Map);
  }

  private int size() {
    return sizeOf(collection);
  }

  public static int sizeOf(Object collection) {
    return collection instanceof Map<?, ?> map ? map.size() : ((Collection<?>) collection).size();
  }
}
