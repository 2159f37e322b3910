package dev.pannier.internal.engine.graph;

import dev.pannier.LimitExceededException;
import dev.pannier.internal.engine.bytes.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The objects written so far, by identity. An object's id is its place in the order of writing.
 *
 * <p>The first identity hash of an object costs as much as dozens of comparisons, so a small
 * message is searched from end to end, and only a large one gets a hash table. A slot of that table
 * holds an id plus one, under the bits of the hash that did not choose the slot. A slot is only a
 * hint, checked against {@link #objects}, so one that has gone stale does no harm.
 */
final class ReferenceTable {
  static final int NEW = -1;

  private static final int SCAN_LIMIT = 48;
  private static final int FIRST_TABLE_SIZE = 1024;
  private static final int[] NO_TABLE = {};

  private final Scratch scratch;
  private @Nullable Object[] objects = new Object[8];
  private int count;
  private int[] table = NO_TABLE;
  private int mask;
  private int freeSlots;

  ReferenceTable(Scratch scratch) {
    this.scratch = scratch;
  }

  int count() {
    return count;
  }

  @Nullable Object get(int id) {
    return objects[id];
  }

  /** Returns the id of an object that was added before; otherwise adds it and returns NEW. */
  int findOrAdd(Object object) {
    if (mask != 0 || count == SCAN_LIMIT) {
      return findOrAddHashed(object);
    }
    int id = scan(object);
    if (id == NEW) {
      add(object);
    }
    return id;
  }

  int find(Object object) {
    return mask == 0 ? scan(object) : (table[probe(object, hash(object))] & mask) - 1;
  }

  /** Gives an object the next id. A later search may or may not find it. */
  void add(Object object) {
    if (count == objects.length) {
      grow();
    }
    objects[count++] = object;
  }

  /** Hides an object from searches if {@code object} is null, or puts it back. */
  void set(int id, @Nullable Object object) {
    objects[id] = object;
    if (object != null && mask != 0) {
      makeRoom();
      index(object, id);
    }
  }

  /** Forgets the objects from this id on. */
  void truncate(int id) {
    Arrays.fill(objects, id, count, null);
    count = id;
  }

  void finish() {
    if (mask != 0) {
      scratch.lastObjectCount = count;
    }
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

  private int findOrAddHashed(Object object) {
    if (count == objects.length) {
      grow();
    }
    makeRoom();
    int hash = hash(object);
    int slot = probe(object, hash);
    int entry = table[slot];
    if (entry != 0) {
      return (entry & mask) - 1;
    }
    objects[count++] = object;
    table[slot] = (hash & ~mask) | count;
    freeSlots--;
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

  private static int hash(Object object) {
    return System.identityHashCode(object);
  }

  private void makeRoom() {
    if (freeSlots <= 0) {
      rebuild();
    }
  }

  private void grow() {
    if (count >= 1 << 28) {
      throw new LimitExceededException("A message holds at most 268 million objects");
    }
    int size;
    if (count < SCAN_LIMIT) {
      size = SCAN_LIMIT;
    } else if (count == SCAN_LIMIT) {
      size = FIRST_TABLE_SIZE / 2;
    } else {
      // Go straight to the size of the last large message, if that is not out of all proportion.
      long likely = Math.min(scratch.lastObjectCount * 9L / 8, 128L * count);
      size = (int) Math.min(1 << 28, Math.max(2L * count, likely));
    }
    objects = Arrays.copyOf(objects, size);
    if (size > SCAN_LIMIT) {
      rebuild();
    }
  }

  private void rebuild() {
    int size = Integer.highestOneBit(2 * objects.length - 1) * 2;
    table = scratch.table(size);
    Arrays.fill(table, 0, size, 0);
    mask = size - 1;
    freeSlots = size / 4 * 3;
    for (int id = 0; id < count; id++) {
      Object object = objects[id];
      if (object != null) {
        index(object, id);
      }
    }
  }

  private void index(Object object, int id) {
    int hash = hash(object);
    table[probe(object, hash)] = (hash & ~mask) | (id + 1);
    freeSlots--;
  }
}
