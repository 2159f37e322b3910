package dev.pannier.kryo.internal.format;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ids of the objects written so far, by identity. Unlike Kryo's map, it finds or adds an object
 * with one search, and clearing it costs what the message used, not what the table can hold.
 */
final class WrittenObjects {
  private static final int INITIAL_BITS = 9;
  private static final int KEPT_BITS = 13;

  /** Each slot holds an id plus one, or zero. At most half are in use. */
  private int[] slots = new int[1 << INITIAL_BITS];

  private @Nullable Object[] objects = new Object[slots.length / 2];

  /** By id, so that growing and clearing need not touch the objects. */
  private int[] hashes = new int[objects.length];

  private int shift = Integer.SIZE - INITIAL_BITS;
  private int size;

  /** Returns the id of {@code object}, or gives it the next one and returns -1. */
  int findOrAdd(Object object) {
    if (size == objects.length) {
      resize(Integer.SIZE - shift + 1);
    }
    int hash = System.identityHashCode(object) * 0x9E3779B9;
    int slot = hash >>> shift;
    for (int entry; (entry = slots[slot]) != 0; slot = (slot + 1) & (slots.length - 1)) {
      if (objects[entry - 1] == object) {
        return entry - 1;
      }
    }
    objects[size] = object;
    hashes[size] = hash;
    slots[slot] = ++size;
    return -1;
  }

  List<@Nullable Object> asList() {
    return Arrays.asList(objects).subList(0, size);
  }

  void clear() {
    int used = size;
    size = 0;
    Arrays.fill(objects, 0, used, null);
    if (slots.length > 1 << KEPT_BITS) {
      resize(KEPT_BITS);
      return;
    }
    for (int id = 0; id < used; id++) {
      slots[slotOf(id, id + 1)] = 0;
    }
  }

  private void resize(int bits) {
    slots = new int[1 << bits];
    objects = Arrays.copyOf(objects, slots.length / 2);
    hashes = Arrays.copyOf(hashes, objects.length);
    shift = Integer.SIZE - bits;
    for (int id = 0; id < size; id++) {
      slots[slotOf(id, 0)] = id + 1;
    }
  }

  /** Returns the first slot on the path of {@code id} that holds {@code entry}. */
  private int slotOf(int id, int entry) {
    int slot = hashes[id] >>> shift;
    while (slots[slot] != entry) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
