package dev.pannier.internal.engine.graph;

import org.jspecify.annotations.Nullable;

/**
 * The first few objects of a message that have no content to be hashed by. Looking through all of
 * them is cheaper than an object's first identity hash.
 */
final class UnhashedObjects {
  private static final int CAPACITY = 64;

  private final @Nullable Object[] objects = new Object[CAPACITY];
  private final int[] ids = new int[CAPACITY];
  private int count;

  /** Returns the object's id, or less than 0. */
  int find(Object object) {
    int index = ObjectArrays.indexOf(objects, count, object);
    return index < 0 ? index : ids[index];
  }

  /** Returns false if there is no room. */
  boolean add(Object object, int id) {
    if (count == CAPACITY) {
      return false;
    }
    objects[count] = object;
    ids[count++] = id;
    return true;
  }

  void clear() {
    ObjectArrays.clear(objects, count);
    count = 0;
  }
}
