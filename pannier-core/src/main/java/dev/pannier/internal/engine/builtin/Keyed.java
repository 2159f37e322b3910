package dev.pannier.internal.engine.builtin;

import dev.pannier.IncompatibleClassException;
import dev.pannier.SerializationException;
import dev.pannier.internal.engine.graph.KeyCost;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.guard.Damage;
import dev.pannier.internal.guard.HashWork;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** What differs among the sets, maps and queues that place members by their hash or order. */
final class Keyed {
  private static final float LOAD_FACTOR = 0.75f;

  private Keyed() {}

  /** Returns whether the collection can only be made from all of its members at once. */
  static boolean isImmutable(Builtin type) {
    return switch (type) {
      case SET_OF, MAP_OF, SINGLETON_MAP, EMPTY_SET, EMPTY_MAP -> true;
      default -> false;
    };
  }

  static KeyCost costOf(Builtin type) {
    return switch (type) {
      case HASH_SET,
          LINKED_HASH_SET,
          HASH_MAP,
          LINKED_HASH_MAP,
          ACCESS_ORDERED_MAP,
          CONCURRENT_HASH_MAP,
          PROPERTIES ->
          KeyCost.BUCKETS;
      case HASHTABLE -> KeyCost.CHAINS;
      case SET_OF, MAP_OF -> KeyCost.PROBES;
      default -> KeyCost.NONE;
    };
  }

  /**
   * Returns whether a key can be put at once, after keys of the same class only: no code of the
   * application runs, its place never changes, and no choice of keys makes it slow.
   */
  static boolean isPlain(@Nullable Object key, @Nullable Object earlierKey) {
    return key != null
        && (earlierKey == null
            ? HashWork.isSelfSorting(key)
            : key.getClass() == earlierKey.getClass());
  }

  /** Refuses keys whose hash codes go round a cycle without end: no reader could place them. */
  static void checkHashable(Collection<?> keys) {
    try {
      for (Object key : keys) {
        int unused = Objects.hashCode(key);
      }
    } catch (StackOverflowError e) {
      throw new SerializationException(
          "The hashCode of a key overflows the stack, as it does when it follows a cycle. Leave the"
              + " pointer back out of hashCode and equals",
          e);
    }
  }

  /** Makes an empty collection, given its comparator or enum if it has one. */
  static Object create(Builtin type, int room, @Nullable Object leading) {
    // Never below the default, so that a small copy iterates in the order of its original.
    int capacity = room <= 12 ? 16 : (int) Math.ceil(room / (double) LOAD_FACTOR);
    return switch (type) {
      case HASH_MAP -> new HashMap<>(capacity);
      case LINKED_HASH_MAP -> new LinkedHashMap<>(capacity);
      case HASH_SET -> new HashSet<>(capacity);
      case LINKED_HASH_SET -> new LinkedHashSet<>(capacity);
      default -> createRare(type, room, capacity, leading);
    };
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The enum is only known now.
  private static Object createRare(Builtin type, int room, int capacity, @Nullable Object leading) {
    return switch (type) {
      case ACCESS_ORDERED_MAP -> new LinkedHashMap<>(capacity, LOAD_FACTOR, true);
      case CONCURRENT_HASH_MAP -> new ConcurrentHashMap<>(room);
      case PROPERTIES -> new Properties(room);
      case HASHTABLE -> new Hashtable<>(KeyCost.chainSlots(room));
      case IDENTITY_HASH_MAP -> new IdentityHashMap<>(room);
      case IDENTITY_SET -> Collections.newSetFromMap(new IdentityHashMap<>(room));
      case TREE_MAP -> new TreeMap<>(comparator(leading));
      case TREE_SET -> new TreeSet<>(comparator(leading));
      case SKIP_LIST_MAP -> new ConcurrentSkipListMap<>(comparator(leading));
      case PRIORITY_QUEUE -> new PriorityQueue<>(Math.max(1, room), comparator(leading));
      case ENUM_MAP -> new EnumMap(enumType(leading));
      case ENUM_SET -> EnumSet.noneOf((Class) enumType(leading));
      default -> throw new IllegalStateException(type + " is not mutable");
    };
  }

  static Object immutable(Builtin type, @Nullable Object[] members) {
    if (type == Builtin.SET_OF) {
      return Set.of(members);
    } else if (type == Builtin.MAP_OF && members.length == 2) {
      return Map.of(members[0], members[1]);
    } else if (type == Builtin.MAP_OF) {
      Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[members.length / 2];
      for (int i = 0; i < entries.length; i++) {
        entries[i] = Map.entry(members[2 * i], members[2 * i + 1]);
      }
      return Map.ofEntries(entries);
    } else if (members.length != (type == Builtin.SINGLETON_MAP ? 2 : 0)) {
      throw Damage.of("a collection has a size that it cannot have");
    } else if (type == Builtin.SINGLETON_MAP) {
      return Collections.singletonMap(members[0], members[1]);
    }
    return type == Builtin.EMPTY_SET ? Collections.emptySet() : Collections.emptyMap();
  }

  @SuppressWarnings("unchecked") // Generic types are erased; any member fits.
  private static @Nullable Comparator<Object> comparator(@Nullable Object leading) {
    return leading == null ? null : Elements.expect(leading, Comparator.class);
  }

  private static Class<?> enumType(@Nullable Object leading) {
    Class<?> type =
        leading instanceof Enum<?> member
            ? member.getDeclaringClass()
            : Elements.expect(leading, Class.class);
    if (!type.isEnum()) {
      throw new IncompatibleClassException(type.getName() + " is no longer an enum");
    }
    return type;
  }
}
