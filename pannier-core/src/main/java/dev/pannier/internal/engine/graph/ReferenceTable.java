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
 * The first object keeps the place, and any other with that hash goes by its identity hash.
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

  private static final int SCAN_LIMIT = 32;
  private static final int IDENTITY_SCAN_LIMIT = 128;
  private static final int MAX_OBJECTS = 1 << 28;
  private static final int[] NO_TABLE = {};

  /** The size of a recent large message: a hint, so a race does no harm. */
  private static int likelyCount;

  private final Scratch scratch;
  private final TypeWriters writers;
  private @Nullable Object[] objects = new Object[8];
  private int count;
  private int[] table = NO_TABLE;

  /** Zero while there is no table. */
  private int mask;

  private int freeSlots;
  private boolean byIdentity;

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

  /** Returns whether a search needs this writer's content hash; otherwise it must be given 0. */
  boolean wantsContent(TypeWriter writer) {
    return mask != 0 && (!byIdentity || writer.hashNeverChanges);
  }

  /** Returns the id of an object that was added before; otherwise adds it and returns NEW. */
  int findOrAdd(Object object, int contentHash) {
    if (mask != 0) {
      return findOrAddHashed(object, contentHash);
    }
    int id = scan(object);
    if (id == NEW) {
      add(object);
    }
    return id;
  }

  /** Searches for an object without adding it, for a caller that runs the application's code. */
  int find(Object object) {
    useIdentity();
    if (mask == 0) {
      return scan(object);
    }
    return findOrPlace(object, contentHash(object, writers.get(object.getClass())), NEW);
  }

  /** Gives an object the next id. A later search may or may not find it. */
  void add(Object object) {
    int id = count;
    if (id == objects.length) {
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
      if (mask != 0) {
        rebuild();
      }
    }
  }

  /** Hides an object from searches if {@code object} is null, or puts it back. */
  void set(int id, @Nullable Object object) {
    useIdentity();
    objects[id] = object;
    if (object != null && mask != 0) {
      if (freeSlots <= 0) {
        rebuild();
      }
      findOrPlace(object, contentHash(object, writers.get(object.getClass())), id);
    }
  }

  /** Forgets the objects from this id on. */
  void truncate(int id) {
    Arrays.fill(objects, id, count, null);
    count = id;
  }

  /** Ends the message, and returns whether the table is small and empty, for the next. */
  boolean clear() {
    if (mask != 0 || objects.length > SCAN_LIMIT) {
      // Only on a real change, so that threads do not fight over it.
      if (mask != 0 && Math.abs(count - likelyCount) > count / 16) {
        likelyCount = count;
      }
      ObjectArrays.abandon(objects);
      return false;
    }
    truncate(0);
    byIdentity = false;
    return true;
  }

  private int scan(Object object) {
    @Nullable Object[] known = objects;
    for (int id = count - 1; id >= 0; id--) {
      if (known[id] == object) {
        return id;
      }
    }
    return NEW;
  }

  private int findOrAddHashed(Object object, int contentHash) {
    if (count == objects.length) {
      grow();
      rebuild();
    } else if (freeSlots <= 0) {
      rebuild();
    }
    int id = findOrPlace(object, contentHash, count);
    if (id == NEW) {
      objects[count++] = object;
    }
    return id;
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
    }
    int hash = identityHash(object);
    int slot = probe(object, hash);
    return table[slot] == 0 ? place(slot, hash, newId) : (table[slot] & mask) - 1;
  }

  private int place(int slot, int hash, int id) {
    if (id != NEW) {
      table[slot] = (hash & ~mask) | (id + 1);
      freeSlots--;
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

  private static int identityHash(Object object) {
    return System.identityHashCode(object);
  }

  /** The multiplier is secret, so that values from outside cannot be chosen to crowd the table. */
  private int spread(int contentHash) {
    return (int) ((contentHash * scratch.hashMultiplier) >>> 32);
  }

  private void addAfterGrowing(Object object) {
    grow();
    objects[count++] = object;
    if (mask != 0 || objects.length > (byIdentity ? IDENTITY_SCAN_LIMIT : SCAN_LIMIT)) {
      rebuild();
    }
  }

  private void grow() {
    if (count >= MAX_OBJECTS) {
      throw new LimitExceededException("A message holds at most 268 million objects");
    }
    long size = 4L * count;
    if (count >= (byIdentity ? IDENTITY_SCAN_LIMIT : SCAN_LIMIT)) {
      // Go straight to the size of the last large message, if that is not out of all proportion.
      long likely = Math.min(likelyCount * 9L / 8, (mask == 0 ? 16L : 128L) * count);
      size = Math.min(MAX_OBJECTS, Math.max(count < 4096 ? size : 2L * count, likely));
    }
    objects = ObjectArrays.grow(objects, (int) size);
  }

  private void rebuild() {
    // While it fits the nearest cache, a sparser table is faster.
    int size = Integer.highestOneBit(2 * objects.length - 1) * (objects.length <= 1024 ? 4 : 2);
    table = scratch.table(size);
    Arrays.fill(table, 0, size, 0);
    mask = size - 1;
    freeSlots = size / 4 * 3;
    for (int id = 0; id < count; id++) {
      Object object = objects[id];
      if (object != null) {
        findOrPlace(object, contentHash(object, writers.get(object.getClass())), id);
      }
    }
  }
}
