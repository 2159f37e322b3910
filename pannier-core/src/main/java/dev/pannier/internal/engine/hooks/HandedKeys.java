package dev.pannier.internal.engine.hooks;

import dev.pannier.SerializationException;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.Immutables;
import dev.pannier.internal.guard.HashWork;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prices the values that the JDK's own code will put into one hash table. There is no telling a key
 * from a value, so only the JDK's own types and immutable values are hashed, and one that equals an
 * early one of its hash is free. The writer prices them too, so that what it accepts is read.
 */
final class HandedKeys {
  private static final int FEW_VALUES = 16;

  private final HashWork work;
  private final Map<Integer, Collisions> byHash = new HashMap<>();

  private int freeValues = HashWork.HARMLESS_KEYS / 2;

  private int slots;

  private static final class Collisions {
    /** Values repeat, and a few that differ often collide: 0, "" and an empty map all do. */
    final List<Object> firstFew = new ArrayList<>(1);

    long count;
  }

  HandedKeys(HashWork work) {
    this.work = work;
  }

  /** For a table of plain chains, where keys collide if they share a slot. */
  void chainedIn(int slots) {
    this.slots = slots;
  }

  void chargeAll(Iterable<?> values) {
    for (Object value : values) {
      charge(value);
    }
  }

  void charge(@Nullable Object value) {
    if (value == null
        || !(Access.isJdk(value.getClass()) || Immutables.isImmutable(value.getClass()))) {
      return;
    }
    // So few can add no more to the cost of a later key than the steps that it brings.
    if (freeValues > 0 && HashWork.isSelfSorting(value)) {
      freeValues--;
      return;
    }
    try {
      work.chargeTable(Collections.singletonList(value));
      Collisions collisions =
          byHash.computeIfAbsent(
              slots == 0 ? value.hashCode() : (value.hashCode() & Integer.MAX_VALUE) % slots,
              hash -> new Collisions());
      if (!collisions.firstFew.contains(value)) {
        if (collisions.count < FEW_VALUES) {
          collisions.firstFew.add(value);
        }
        work.charge(collisions.count++);
      }
    } catch (SerializationException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      // A collection of the application's half-read objects; if it is a key, the JDK fails too.
    }
  }
}
