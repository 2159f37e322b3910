package dev.pannier.internal.javaformat;

import dev.pannier.internal.guard.HashWork;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Charges for the keys of one JDK hash collection as they are read, each before it is put. */
final class KeyWork {
  private static final int SET_TAG = 2;
  private static final int MAP_TAG = 3;

  private enum Table {
    /** A crowded bucket becomes a tree, so only equal hash codes cost. */
    TREES,
    /** Plain chains, in a known number of slots. */
    CHAINS,
    /** Filled at once, after the last member. */
    IMMUTABLE
  }

  private final HashWork work;
  private final Table table;
  private final int membersPerKey;
  private final int size;

  /** The keys whose collisions have not been counted, since so far they cannot matter. */
  private final List<@Nullable Object> uncounted = new ArrayList<>();

  private @Nullable Map<Integer, Integer> keysByBucket;
  private @Nullable Class<?> commonClass;
  private boolean sortable;
  private int member;

  private KeyWork(HashWork work, Table table, int membersPerKey, int size, int firstMember) {
    this.work = work;
    this.table = table;
    this.membersPerKey = membersPerKey;
    this.size = size;
    this.member = firstMember;
    this.sortable = table == Table.TREES;
  }

  /** For a table like {@code HashMap}'s, whose first key follows {@code skipped} other members. */
  static KeyWork withTrees(HashWork work, int membersPerKey, int skipped) {
    return new KeyWork(work, Table.TREES, membersPerKey, 0, -skipped);
  }

  static KeyWork withChains(HashWork work, int slots) {
    return new KeyWork(work, Table.CHAINS, 2, Math.max(1, slots), 0);
  }

  /** For the proxy of an immutable collection. Returns null for a list. */
  static @Nullable KeyWork immutable(HashWork work, int tag, int members) {
    int step = membersPerKey(tag);
    return step == 0 ? null : new KeyWork(work, Table.IMMUTABLE, step, members, 0);
  }

  /** Decodes the kind that the proxy of an immutable collection stores; 0 stands for a list. */
  static int membersPerKey(int tag) {
    return (tag & 0xFF) == SET_TAG ? 1 : (tag & 0xFF) == MAP_TAG ? 2 : 0;
  }

  static void chargeImmutable(List<? extends @Nullable Object> keys, HashWork work) {
    work.chargeFlatTable(keys, 2 * keys.size(), true);
  }

  /** Takes the collection's next member: a key, a value, or the {@link OpenValue} of either. */
  void add(@Nullable Object value) {
    int index = member++;
    if (index >= 0 && index % membersPerKey == 0) {
      if (value instanceof OpenValue open) {
        open.chargeHashing(work);
      }
      if (table == Table.IMMUTABLE) {
        uncounted.add(value);
      } else {
        addKey(value);
      }
    }
    if (table == Table.IMMUTABLE && member == size) {
      chargeImmutable(uncounted, work);
    }
  }

  private void addKey(@Nullable Object key) {
    long weight = work.chargeKey(key);
    if (sortable && key != null && key.getClass() != commonClass) {
      sortable = commonClass == null && HashWork.isSelfSorting(key);
      commonClass = key.getClass();
    }
    if (keysByBucket == null) {
      if (sortable || HashWork.isHarmless(uncounted, weight)) {
        uncounted.add(key);
        return;
      }
      keysByBucket = new HashMap<>();
      for (Object earlier : uncounted) {
        keysByBucket.merge(bucketOf(earlier), 1, Integer::sum);
      }
    }
    work.charge((keysByBucket.merge(bucketOf(key), 1, Integer::sum) - 1) * weight);
  }

  private int bucketOf(@Nullable Object key) {
    int hash = key == null ? 0 : key.hashCode();
    return table == Table.CHAINS ? (hash & Integer.MAX_VALUE) % size : hash;
  }
}
