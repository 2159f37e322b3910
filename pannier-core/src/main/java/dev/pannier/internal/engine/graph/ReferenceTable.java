package dev.pannier.internal.engine.graph;

import dev.pannier.LimitExceededException;
import dev.pannier.internal.engine.bytes.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The objects written so far, by identity. An object's id is its place in the order of writing.
 *
 * <p>The first identity hash of an object is a call into the JVM, and costs more than writing the
 * object. Two things avoid it. A small message is searched from end to end. A large one has a hash
 * table, in which an object is placed by {@linkplain TypeWriter#contentHash a few of its fields}.
 * The first object keeps the place, and any other with that hash goes by its identity hash. So do
 * objects with no such fields, unless the message has {@linkplain UnhashedObjects few of them}.
 *
 * <p>That is exact while those fields stay as they are. So the table {@linkplain #useIdentity gives
 * up on content} that can change as soon as code of the application has run, or the graph shows
 * signs of being in use by other threads.
 *
 * <p>A slot holds an id plus one, under the bits of the hash that did not choose the slot. It is
 * only a hint, checked against {@link #objects}, so one that has gone stale does no harm.
 */
final class ReferenceTable {
  static final int NEW = -1;

  private static final int BLOCK = ObjectArrays.FEW;

  private static final int SCAN_LIMIT = 32;
  private static final int MAX_KEPT = 1024;
  private static final int MAX_STEP = 128;
  private static final int IDENTITY_SCAN_LIMIT = 128;

  /** A message with room for more objects is unlikely to have few without content. */
  private static final int UNHASHED_LIMIT = 256;

  private static final int MAX_OBJECTS = 1 << 28;
  private static final int[] NO_TABLE = {};

  private final Scratch scratch;
  TypeWriters writers;

  /** Its length is a multiple of the block, and it is null after the count. */
  private @Nullable Object[] objects = new Object[2 * BLOCK];

  /** How many objects fit before the table must be made or enlarged. */
  private int capacity = objects.length;

  private int likelyCount;
  private int count;
  private int[] table = NO_TABLE;

  /** Zero while there is no table. */
  private int mask;

  /** The table is at most half full of live slots, and a quarter of stale ones. */
  private int staleSlots;

  private final UnhashedObjects unhashed = new UnhashedObjects();
  private boolean keepsUnhashed;
  private boolean byIdentity;
  private long classesSeen;

  ReferenceTable(Scratch scratch, TypeWriters writers) {
    this.scratch = scratch;
    this.writers = writers;
  }

  int count() {
    return count;
  }

  @Nullable Object get(int id) {
    return objects[id];
  }

  /** Starts a message that will have about this many objects. */
  void expect(int likelyCount) {
    this.likelyCount = likelyCount;
    keepsUnhashed = likelyCount <= UNHASHED_LIMIT;
    if (likelyCount > SCAN_LIMIT) {
      // For a large message, start where one step reaches its size, with few objects to place
      // again.
      int room = likelyCount + likelyCount / 4;
      resize(room <= MAX_KEPT ? room : Math.min(SCAN_LIMIT + room / MAX_STEP, MAX_KEPT));
      rebuild();
    }
  }

  boolean isHashed() {
    return mask != 0;
  }

  /** Returns whether a search needs this writer's content hash; otherwise it must be given 0. */
  boolean wantsContent(TypeWriter writer) {
    return !byIdentity || writer.hashNeverChanges;
  }

  /** While there is no table: returns the object's id, or adds it and returns NEW. */
  int scanOrAdd(Object object, long classBit) {
    int id = (classBit & ~classesSeen) != 0 ? NEW : ObjectArrays.indexOf(objects, count, object);
    if (id == NEW) {
      classesSeen |= classBit;
      add(object);
    }
    return id;
  }

  /** The same, once there is a table. */
  int findOrAdd(Object object, int contentHash) {
    if (count >= capacity) {
      makeRoom();
    }
    int id = findOrPlace(object, contentHash, count);
    if (id == NEW) {
      objects[count++] = object;
    }
    return id;
  }

  /** Searches for an object without adding it, for a caller that runs the application's code. */
  int find(Object object) {
    useIdentity();
    if (mask == 0) {
      return ObjectArrays.indexOf(objects, count, object);
    }
    return findOrPlace(object, contentHash(object, writers.get(object.getClass())), NEW);
  }

  /** Gives an object the next id. A later search may or may not find it. */
  void add(Object object) {
    int id = count;
    if (id >= capacity) {
      addAfterGrowing(object);
    } else {
      objects[id] = object;
      count = id + 1;
    }
  }

  /** Call between any change to the graph and the next search. */
  void useIdentity() {
    if (!byIdentity) {
      byIdentity = true;
      // Hooks may put one object through several writers.
      classesSeen = -1;
      if (mask != 0 && count > 0) {
        rebuild();
      }
    }
  }

  /** Hides an object from searches if {@code object} is null, or puts it back. */
  void set(int id, @Nullable Object object) {
    useIdentity();
    hashAll();
    objects[id] = object;
    if (object != null && mask != 0) {
      findOrPlace(object, contentHash(object, writers.get(object.getClass())), id);
      noteStaleSlots(1);
    }
  }

  /** Forgets the objects from this id on. */
  void truncate(int id) {
    hashAll();
    int forgotten = count - id;
    Arrays.fill(objects, id, count, null);
    count = id;
    if (mask != 0) {
      noteStaleSlots(forgotten);
    }
  }

  /** Ends the message. */
  void clear() {
    if (objects.length > MAX_KEPT) {
      ObjectArrays.abandon(objects);
      objects = new Object[2 * BLOCK];
    } else {
      ObjectArrays.clear(objects, count);
    }
    if (mask != 0) {
      unhashed.clear();
    }
    count = 0;
    mask = 0;
    capacity = Math.min(objects.length, SCAN_LIMIT);
    byIdentity = false;
    classesSeen = 0;
  }

  /** Unlike a slot, an entry among the unhashed objects is not checked, so none may go stale. */
  private void hashAll() {
    if (keepsUnhashed) {
      keepsUnhashed = false;
      if (mask != 0) {
        rebuild();
      }
    }
  }

  private void noteStaleSlots(int slots) {
    staleSlots += slots;
    if (staleSlots > mask / 4) {
      rebuild();
    }
  }

  /**
   * Returns the object's id if the table has it; otherwise enters it as {@code newId}, unless NEW.
   */
  private int findOrPlace(Object object, int contentHash, int newId) {
    int[] table = this.table;
    int mask = this.mask;
    if (contentHash != 0) {
      int hash = spread(contentHash);
      for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
        int entry = table[slot];
        if (entry == 0) {
          return place(slot, hash, newId);
        } else if (((entry ^ hash) & ~mask) == 0) {
          if (objects[(entry & mask) - 1] == object) {
            return (entry & mask) - 1;
          }
          break;
        }
      }
    } else if (keepsUnhashed) {
      return findOrKeepUnhashed(object, newId);
    }
    int hash = System.identityHashCode(object);
    int slot = probe(object, hash);
    return table[slot] == 0 ? place(slot, hash, newId) : (table[slot] & mask) - 1;
  }

  private int findOrKeepUnhashed(Object object, int newId) {
    int id = unhashed.find(object);
    if (id != NEW || newId == NEW || unhashed.add(object, newId)) {
      return id;
    }
    hashAll();
    return findOrPlace(object, 0, newId);
  }

  private int place(int slot, int hash, int id) {
    if (id != NEW) {
      table[slot] = (hash & ~mask) | (id + 1);
    }
    return NEW;
  }

  /** Returns the slot that holds the object, or the empty one where it belongs. */
  private int probe(Object object, int hash) {
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      int entry = table[slot];
      if (entry == 0 || (((entry ^ hash) & ~mask) == 0 && objects[(entry & mask) - 1] == object)) {
        return slot;
      }
    }
  }

  private int contentHash(Object object, TypeWriter writer) {
    return wantsContent(writer) ? writer.contentHash(writers, object) : 0;
  }

  /** The multiplier is secret, so that values from outside cannot be chosen to crowd the table. */
  private int spread(int contentHash) {
    return (int) ((contentHash * scratch.hashMultiplier) >>> 32);
  }

  private void addAfterGrowing(Object object) {
    makeRoom();
    objects[count++] = object;
    if (mask == 0 && count > (byIdentity ? IDENTITY_SCAN_LIMIT : SCAN_LIMIT)) {
      rebuild();
    }
  }

  private void makeRoom() {
    if (count >= MAX_OBJECTS) {
      throw new LimitExceededException("A message holds at most 268 million objects");
    }
    long size = count < SCAN_LIMIT || count >= 4096 ? 2L * count : 4L * count;
    if (mask != 0) {
      // Go straight to the likely size, if that is not out of all proportion.
      size = Math.max(size, Math.min(likelyCount, (long) MAX_STEP * count));
    }
    resize((int) Math.min(size, MAX_OBJECTS));
    if (mask != 0) {
      rebuild();
    }
  }

  private void resize(int size) {
    capacity = (size + BLOCK - 1) & -BLOCK;
    if (capacity > objects.length) {
      objects = ObjectArrays.grow(objects, capacity);
    }
  }

  private void rebuild() {
    // While it fits the nearest cache, a sparser table is faster.
    int size = Integer.highestOneBit(2 * capacity - 1) * (capacity <= MAX_KEPT ? 4 : 2);
    table = scratch.table(size);
    Arrays.fill(table, 0, size, 0);
    mask = size - 1;
    staleSlots = 0;
    unhashed.clear();
    keepsUnhashed &= capacity <= UNHASHED_LIMIT;
    for (int id = 0; id < count; id++) {
      Object object = objects[id];
      if (object != null) {
        findOrPlace(object, contentHash(object, writers.get(object.getClass())), id);
      }
    }
  }
}
