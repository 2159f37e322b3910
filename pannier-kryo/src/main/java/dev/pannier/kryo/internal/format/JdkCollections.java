package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.util.Util;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.Placement;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's collections, by exact class. Names are used because many of the classes are private.
 */
@SuppressWarnings({"unchecked", "rawtypes"}) // Element types do not exist at run time.
final class JdkCollections {
  private static final String UTIL = "java.util.";

  private JdkCollections() {}

  static @Nullable FormatSerializer find(Class<?> type) {
    if (!type.getName().startsWith(UTIL)) {
      return null;
    }
    String name = type.getName().substring(UTIL.length());
    FormatSerializer serializer = mutable(type, name);
    if (serializer == null) {
      serializer = snapshot(type, name);
    }
    if (serializer == null) {
      serializer = immutable(type, name);
    }
    return serializer == null ? wrapper(type, name) : serializer;
  }

  private static @Nullable FormatSerializer mutable(Class<?> type, String name) {
    return switch (name) {
      case "ArrayList" -> plain(type, Placement.BLIND, ArrayList::new);
      case "Vector" -> plain(type, Placement.BLIND, Vector::new);
      case "ArrayDeque" -> plain(type, Placement.BLIND, ArrayDeque::new);
      case "LinkedList" -> plain(type, Placement.BLIND, size -> new LinkedList<>());
      case "Stack" -> plain(type, Placement.BLIND, size -> new Stack<>());
      case "concurrent.CopyOnWriteArrayList" ->
          plain(type, Placement.BLIND, size -> new CopyOnWriteArrayList<>());
      case "concurrent.ConcurrentLinkedQueue" ->
          plain(type, Placement.BLIND, size -> new ConcurrentLinkedQueue<>());
      case "concurrent.ConcurrentLinkedDeque" ->
          plain(type, Placement.BLIND, size -> new ConcurrentLinkedDeque<>());
      case "concurrent.LinkedTransferQueue" ->
          plain(type, Placement.BLIND, size -> new LinkedTransferQueue<>());
      case "concurrent.LinkedBlockingQueue" -> bounded(type, LinkedBlockingQueue::new);
      case "concurrent.LinkedBlockingDeque" -> bounded(type, LinkedBlockingDeque::new);
      case "HashSet" -> hashed(type, HashSet::new);
      case "LinkedHashSet" -> hashed(type, LinkedHashSet::new);
      case "HashMap" -> hashed(type, HashMap::new);
      case "concurrent.ConcurrentHashMap" -> plain(type, Placement.HASHED, ConcurrentHashMap::new);
      case "Hashtable" ->
          plain(type, Placement.CHAINED, size -> new Hashtable<>(Placement.capacityFor(size)));
      case "concurrent.CopyOnWriteArraySet" ->
          plain(type, Placement.SCANNED, size -> new CopyOnWriteArraySet<>());
      case "LinkedHashMap" ->
          new ContainerSerializer(
              type,
              Placement.HASHED,
              JdkCollections::isAccessOrdered,
              (order, size) ->
                  new LinkedHashMap<>(
                      Placement.capacityFor(size), 0.75f, Boolean.TRUE.equals(order)));
      case "Properties" ->
          new ContainerSerializer(
              type,
              Placement.HASHED,
              JdkCollections::refuseDefaults,
              (none, size) -> new Properties());
      case "IdentityHashMap" ->
          new ContainerSerializer(
              type,
              Placement.BLIND,
              JdkCollections::refuseBoxedKeys,
              (none, size) -> new IdentityHashMap<>(size));
      case "EnumMap" -> byEnum(type, keys -> new EnumMap(keys));
      case "EnumSet" -> byEnum(type, keys -> EnumSet.noneOf(keys));
      case "TreeSet" -> sorted(type, set -> ((SortedSet) set).comparator(), TreeSet::new);
      case "TreeMap" -> sorted(type, map -> ((SortedMap) map).comparator(), TreeMap::new);
      case "concurrent.ConcurrentSkipListSet" ->
          sorted(type, set -> ((SortedSet) set).comparator(), ConcurrentSkipListSet::new);
      case "concurrent.ConcurrentSkipListMap" ->
          sorted(type, map -> ((SortedMap) map).comparator(), ConcurrentSkipListMap::new);
      case "PriorityQueue" ->
          sorted(type, queue -> ((PriorityQueue) queue).comparator(), PriorityQueue::new);
      case "concurrent.PriorityBlockingQueue" ->
          sorted(
              type,
              queue -> ((PriorityBlockingQueue) queue).comparator(),
              order -> new PriorityBlockingQueue<>(1, order));
      default -> null;
    };
  }

  /** Views that do not give up what they look at. Their contents come back as a collection. */
  private static @Nullable FormatSerializer snapshot(Class<?> type, String name) {
    return switch (name) {
      case "ArrayList$SubList",
          "AbstractList$SubList",
          "AbstractList$RandomAccessSubList",
          "HashMap$Values",
          "LinkedHashMap$LinkedValues",
          "TreeMap$Values",
          "EnumMap$Values",
          "IdentityHashMap$Values",
          "concurrent.ConcurrentHashMap$ValuesView" ->
          plain(type, Placement.BLIND, ArrayList::new);
      case "concurrent.CopyOnWriteArrayList$COWSubList" ->
          mutable(type, "concurrent.CopyOnWriteArrayList");
      case "HashMap$KeySet", "LinkedHashMap$LinkedKeySet", "EnumMap$KeySet", "Hashtable$KeySet" ->
          mutable(type, "LinkedHashSet");
      // The key set and values of Map.of, among others.
      case "AbstractMap$1", "AbstractMap$2" ->
          mutable(type, Set.class.isAssignableFrom(type) ? "LinkedHashSet" : "ArrayList");
      case "IdentityHashMap$KeySet" ->
          new ContainerSerializer(
              type,
              Placement.BLIND,
              JdkCollections::refuseBoxedKeys,
              (none, size) -> Collections.newSetFromMap(new IdentityHashMap<>(size)));
      case "TreeMap$KeySet" -> mutable(type, "TreeSet");
      case "concurrent.ConcurrentSkipListMap$KeySet" ->
          mutable(type, "concurrent.ConcurrentSkipListSet");
      default -> null;
    };
  }

  private static @Nullable FormatSerializer immutable(Class<?> type, String name) {
    return switch (name) {
      case "Collections$EmptyList" -> JdkValues.constant(type, Collections::emptyList);
      case "Collections$EmptySet" -> JdkValues.constant(type, Collections::emptySet);
      case "Collections$EmptyMap" -> JdkValues.constant(type, Collections::emptyMap);
      case "Collections$SingletonList" ->
          PartsSerializer.of(
              type, JdkCollections::elementsOf, parts -> Collections.singletonList(parts[0]));
      case "Collections$SingletonSet" ->
          PartsSerializer.of(
              type, JdkCollections::elementsOf, parts -> Collections.singleton(parts[0]));
      case "Collections$SingletonMap" ->
          PartsSerializer.of(
              type,
              map -> Sequences.entriesOf((Map) map),
              parts -> Collections.singletonMap(parts[0], parts[1]));
      case "Collections$CopiesList" ->
          PartsSerializer.of(
              type,
              list ->
                  JdkValues.parts(
                      ((List) list).size(), ((List) list).isEmpty() ? null : ((List) list).get(0)),
              parts -> Collections.nCopies((Integer) parts[0], parts[1]));
      case "ImmutableCollections$List12" ->
          PartsSerializer.of(type, JdkCollections::elementsOf, parts -> List.of(parts));
      case "ImmutableCollections$ListN", "ImmutableCollections$SubList" ->
          PartsSerializer.of(
              type, JdkCollections::splitImmutableList, JdkCollections::joinImmutableList);
      case "ImmutableCollections$Set12", "ImmutableCollections$SetN" ->
          new PartsSerializer(
              type,
              Placement.PROBED,
              (kryo, set) -> elementsOf(set),
              (kryo, parts) -> Set.of(parts));
      case "ImmutableCollections$Map1", "ImmutableCollections$MapN" ->
          new PartsSerializer(
              type,
              Placement.PROBED,
              (kryo, map) -> Sequences.entriesOf((Map) map),
              (kryo, parts) -> joinImmutableMap(parts));
      default -> null;
    };
  }

  /** Views whose backing object is stored in their place, so that they stay live. */
  private static @Nullable FormatSerializer wrapper(Class<?> type, String name) {
    return switch (name) {
      case "Arrays$ArrayList" -> backed(type, array -> Arrays.asList((Object[]) array));
      case "Collections$UnmodifiableCollection" ->
          backed(type, c -> Collections.unmodifiableCollection((Collection) c));
      case "Collections$UnmodifiableList", "Collections$UnmodifiableRandomAccessList" ->
          backed(type, list -> Collections.unmodifiableList((List) list));
      case "Collections$UnmodifiableSet" ->
          backed(type, set -> Collections.unmodifiableSet((Set) set));
      case "Collections$UnmodifiableMap" ->
          backed(type, map -> Collections.unmodifiableMap((Map) map));
      case "concurrent.ConcurrentHashMap$KeySetView" ->
          PartsSerializer.of(
              type,
              view ->
                  JdkValues.parts(
                      ((ConcurrentHashMap.KeySetView) view).getMap(),
                      ((ConcurrentHashMap.KeySetView) view).getMappedValue()),
              parts ->
                  parts[1] == null
                      ? ((ConcurrentHashMap) parts[0]).keySet()
                      : ((ConcurrentHashMap) parts[0]).keySet(parts[1]));
      default ->
          (name.startsWith("Collections$") || name.startsWith("TreeMap$"))
                  && Serializable.class.isAssignableFrom(type)
              ? JavaForm.serializerFor(type)
              : null;
    };
  }

  private static FormatSerializer plain(
      Class<?> type, Placement placement, IntFunction<Object> ofSize) {
    return new ContainerSerializer(type, placement, null, (none, size) -> ofSize.apply(size));
  }

  private static FormatSerializer hashed(Class<?> type, IntFunction<Object> ofCapacity) {
    return plain(type, Placement.HASHED, size -> ofCapacity.apply(Placement.capacityFor(size)));
  }

  private static FormatSerializer sorted(
      Class<?> type,
      ContainerSerializer.Setting comparator,
      Function<@Nullable Comparator<Object>, Object> create) {
    return new ContainerSerializer(
        type, Placement.SORTED, comparator, (order, size) -> create.apply((Comparator) order));
  }

  private static FormatSerializer bounded(Class<?> type, IntFunction<Object> ofCapacity) {
    return new ContainerSerializer(
        type,
        Placement.BLIND,
        queue ->
            (int)
                Math.min(
                    Integer.MAX_VALUE,
                    (long) ((BlockingQueue) queue).size()
                        + ((BlockingQueue) queue).remainingCapacity()),
        (capacity, size) -> ofCapacity.apply((Integer) Objects.requireNonNull(capacity)));
  }

  private static FormatSerializer byEnum(Class<?> type, Function<Class, Object> create) {
    return new ContainerSerializer(
        type,
        Placement.BLIND,
        JdkCollections::enumOf,
        (keys, size) -> create.apply((Class) Objects.requireNonNull(keys)));
  }

  private static Class<?> enumOf(Object container) {
    Iterator<?> keys = Sequences.keysIn(container).iterator();
    return keys.hasNext()
        ? ((Enum<?>) keys.next()).getDeclaringClass()
        : JavaForm.enumNamedBy(container);
  }

  private static FormatSerializer backed(Class<?> type, UnaryOperator<Object> wrap) {
    return new PartsSerializer(
        type, Placement.BLIND, JavaForm::partsOf, (kryo, parts) -> wrap.apply(parts[0]));
  }

  private static @Nullable Object[] elementsOf(Object collection) {
    return ((Collection) collection).toArray();
  }

  /** No method tells, so a clone is tried. */
  private static boolean isAccessOrdered(Object map) {
    Map<Object, Object> probe = (Map<Object, Object>) ((LinkedHashMap) map).clone();
    probe.clear();
    probe.put(1, 1);
    probe.put(2, 2);
    probe.put(1, 1);
    return probe.keySet().iterator().next().equals(2);
  }

  private static @Nullable Object refuseDefaults(Object properties) {
    Properties onlyDefaults = (Properties) ((Properties) properties).clone();
    onlyDefaults.clear();
    if (onlyDefaults.propertyNames().hasMoreElements()) {
      throw Failures.refused(Properties.class, "Kryo would lose its defaults");
    }
    return null;
  }

  private static @Nullable Object refuseBoxedKeys(Object container) {
    for (Object key : Sequences.keysIn(container)) {
      if (key != null && Util.isWrapperClass(key.getClass())) {
        throw Failures.refused(
            IdentityHashMap.class, "Kryo does not keep the identity of its boxed keys");
      }
    }
    return null;
  }

  /** The elements, then whether it tolerates null, as {@code Stream.toList} does. */
  private static @Nullable Object[] splitImmutableList(Object list) {
    @Nullable Object[] elements = elementsOf(list);
    @Nullable Object[] parts = Arrays.copyOf(elements, elements.length + 1);
    parts[elements.length] =
        Arrays.asList(elements).contains(null) || List.copyOf((List) list) != list;
    return parts;
  }

  private static Object joinImmutableList(Object[] parts) {
    Object[] elements = Arrays.copyOf(parts, parts.length - 1);
    return (Boolean) parts[elements.length] ? Arrays.stream(elements).toList() : List.of(elements);
  }

  private static Object joinImmutableMap(Object[] parts) {
    Map.Entry[] entries = new Map.Entry[parts.length / 2];
    Arrays.setAll(entries, i -> Map.entry(parts[2 * i], parts[2 * i + 1]));
    return Map.ofEntries(entries);
  }
}
