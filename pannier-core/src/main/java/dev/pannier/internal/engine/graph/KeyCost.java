package dev.pannier.internal.engine.graph;

import dev.pannier.internal.guard.HashWork;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What a collection does with its keys, and so what they cost. Writer and reader charge alike. */
public enum KeyCost {
  /** Compares them, or goes by identity. */
  NONE,
  /** Hashes them into buckets that become trees. */
  BUCKETS,
  /** Hashes them into plain chains, as {@code Hashtable} does. */
  CHAINS,
  /** Hashes them into a table twice their number, and probes, as {@code Set.of} does. */
  PROBES;

  /** Returns the capacity at which a {@code Hashtable} never grows. */
  public static int chainSlots(int keys) {
    return (keys + keys / 2) | 1;
  }

  /** Returns whether that many keys, which hash quickly, cannot cost more than they are allowed. */
  public boolean isFreeForPlainKeys(int count) {
    return this == NONE || this == BUCKETS || count <= HashWork.HARMLESS_KEYS;
  }

  public void charge(HashWork work, Collection<? extends @Nullable Object> keys) {
    switch (this) {
      case NONE -> {}
      case BUCKETS -> work.chargeTable(keys);
      case CHAINS -> work.chargeFlatTable(keys, chainSlots(keys.size()), false);
      case PROBES -> work.chargeFlatTable(keys, 2 * keys.size(), true);
    }
  }
}
