package dev.pannier.internal.engine.graph;

import dev.pannier.SerializationException;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Fills a {@link TreeMap} or {@link TreeSet} in the stored order, as Java does. Putting each member
 * would drop those that have come to compare equal, turn ties around, and fail on a comparator that
 * needs state which is not restored yet.
 */
@SuppressWarnings("unchecked") // Generic types are erased; any member fits.
final class SortedFill {
  private SortedFill() {}

  static boolean appliesTo(Object collection) {
    return collection.getClass() == TreeMap.class || collection.getClass() == TreeSet.class;
  }

  /** Returns whether the keys clearly have another order now, as after an enum was reordered. */
  static boolean orderHasChanged(Object collection, @Nullable Object[] members) {
    Comparator<Object> given = comparatorOf(collection);
    Comparator<Object> order =
        given != null ? given : (a, b) -> ((Comparable<Object>) a).compareTo(b);
    List<@Nullable Object> keys = Rehash.keysOf(members, collection instanceof Map);
    try {
      for (int i = 1; i < keys.size(); i++) {
        // Both ways, since a comparator that is meant to keep duplicates never returns zero.
        if (order.compare(keys.get(i - 1), keys.get(i)) > 0
            && order.compare(keys.get(i), keys.get(i - 1)) < 0) {
          return true;
        }
      }
    } catch (ClassCastException | SerializationException e) {
      throw e;
    } catch (RuntimeException notReady) {
      // The stored order is all there is to go by.
    }
    return false;
  }

  /** The JDK copies a sorted collection that has the same comparator without comparing. */
  static void inStoredOrder(Object collection, @Nullable Object[] members) {
    if (collection instanceof TreeMap<?, ?> map) {
      map.clear();
      ((Map<Object, Object>) map).putAll(asSortedMap(comparatorOf(map), members));
    } else {
      Set<Object> set = (Set<Object>) collection;
      set.clear();
      set.addAll(
          new TreeSet<Object>(comparatorOf(set)) {
            @Override
            public int size() {
              return members.length;
            }

            @Override
            public Iterator<Object> iterator() {
              return Arrays.asList(members).iterator();
            }
          });
    }
  }

  private static Map<Object, Object> asSortedMap(
      @Nullable Comparator<Object> comparator, @Nullable Object[] members) {
    Set<Map.Entry<Object, Object>> entries =
        new AbstractSet<>() {
          @Override
          public int size() {
            return members.length / 2;
          }

          @Override
          public Iterator<Map.Entry<Object, Object>> iterator() {
            return new AbstractList<Map.Entry<Object, Object>>() {
              @Override
              public int size() {
                return members.length / 2;
              }

              @Override
              public Map.Entry<Object, Object> get(int i) {
                return new AbstractMap.SimpleEntry<>(members[2 * i], members[2 * i + 1]);
              }
            }.iterator();
          }
        };
    return new TreeMap<Object, Object>(comparator) {
      @Override
      public int size() {
        return entries.size();
      }

      @Override
      public Set<Map.Entry<Object, Object>> entrySet() {
        return entries;
      }
    };
  }

  private static @Nullable Comparator<Object> comparatorOf(Object collection) {
    return (Comparator<Object>)
        (collection instanceof TreeMap<?, ?> map
            ? map.comparator()
            : ((TreeSet<?>) collection).comparator());
  }
}
