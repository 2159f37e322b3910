package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.IncompatibleClassException;
import dev.pannier.SerializationException;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.Guard;
import dev.pannier.kryo.internal.guard.Placement;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The run of values inside an array, a collection or a map, whose keys and values alternate. */
final class Sequences {
  static final int ELEMENTS = 1;
  static final int ENTRIES = 2;

  private Sequences() {}

  static @Nullable Object[] entriesOf(Map<?, ?> map) {
    @Nullable Object[] items = new Object[map.size() * 2];
    int count = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      // A concurrent map may change while it is read.
      if (count == items.length) {
        items = Arrays.copyOf(items, count * 2 + 2);
      }
      items[count++] = entry.getKey();
      items[count++] = entry.getValue();
    }
    return count == items.length ? items : Arrays.copyOf(items, count);
  }

  /** Spends the work of placing the keys. A few strings or numbers cost nothing. */
  static void charge(Guard guard, @Nullable Object[] items, int stride, Placement placement) {
    if (placement == Placement.BLIND) {
      return;
    }
    boolean free = items.length <= Placement.FREE_STEPS_PER_KEY;
    for (int i = 0; free && i < items.length; i += stride) {
      free = items[i] instanceof String || items[i] instanceof Number;
    }
    if (!free) {
      placement.charge(guard, keysOf(items, stride));
    }
  }

  static Collection<?> keysIn(Object container) {
    return container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
  }

  static List<@Nullable Object> keysOf(@Nullable Object[] items, int stride) {
    return new AbstractList<>() {
      @Override
      public @Nullable Object get(int index) {
        return items[index * stride];
      }

      @Override
      public int size() {
        return items.length / stride;
      }
    };
  }

  /** Writes a count and the items. Returns whether the reader must wait to place the keys. */
  static boolean write(
      FormatKryo kryo, Output output, @Nullable Object[] items, int stride, Placement placement) {
    output.writeVarInt(items.length, true);
    boolean mustWait = false;
    int i = 0;
    try {
      for (; i < items.length; i++) {
        kryo.writeValue(output, items[i]);
        if (!kryo.references.lastSettled() && !mustWait) {
          mustWait = isPlacedByContent(items, i, stride, placement);
        }
      }
    } catch (SerializationException e) {
      throw Failures.within(step(i, stride), e);
    }
    charge(kryo.guard(), items, stride, placement);
    return mustWait;
  }

  /** Reads a count of items, each of which will take {@code bytesEach} of memory. */
  static int readCount(FormatKryo kryo, Input input, int stride, int bytesEach) {
    int count = input.readVarInt(true);
    if (stride == ENTRIES && (count & 1) != 0) {
      throw Failures.damaged("a map has a key without a value");
    }
    return kryo.claim(input, count, bytesEach);
  }

  /** Fills {@code items}. Returns whether the keys must wait for a cycle to close. */
  static boolean read(
      FormatKryo kryo, Input input, @Nullable Object[] items, int stride, Placement placement) {
    boolean mustWait = false;
    int i = 0;
    try {
      for (; i < items.length; i++) {
        store(items, i, kryo.readValue(input));
        if (!kryo.references.lastSettled() && !mustWait) {
          mustWait = isPlacedByContent(items, i, stride, placement);
        }
      }
    } catch (SerializationException e) {
      throw Failures.within(step(i, stride), e);
    }
    return mustWait;
  }

  private static void store(@Nullable Object[] items, int index, @Nullable Object item) {
    try {
      items[index] = item;
    } catch (ArrayStoreException e) {
      throw new IncompatibleClassException(
          "A stored element no longer fits its array, a "
              + items.getClass().getTypeName()
              + ". Read it with the version of the class that wrote it",
          e);
    }
  }

  private static boolean isPlacedByContent(
      @Nullable Object[] items, int index, int stride, Placement placement) {
    Object key = items[index];
    if (placement == Placement.BLIND || key == null || index % stride != 0) {
      return false;
    }
    return placement == Placement.SORTED || Members.definesEquality(key.getClass());
  }

  private static String step(int index, int stride) {
    String side = stride == ELEMENTS ? "" : index % 2 == 0 ? ".key" : ".value";
    return "[" + index / stride + "]" + side;
  }

  static SerializationException mergedKeys(Class<?> type) {
    return new IncompatibleClassException(
        "Keys of a stored "
            + type.getName()
            + " are equal, or cannot be found, now that they are read. Check that their equals,"
            + " hashCode and compareTo use only fields that are stored");
  }
}
