package dev.pannier.conformance.collections;

import static com.google.common.collect.testing.features.CollectionFeature.ALLOWS_NULL_VALUES;
import static com.google.common.collect.testing.features.CollectionFeature.KNOWN_ORDER;
import static com.google.common.collect.testing.features.CollectionFeature.SUPPORTS_ADD;
import static com.google.common.collect.testing.features.CollectionFeature.SUPPORTS_ITERATOR_REMOVE;
import static com.google.common.collect.testing.features.CollectionFeature.SUPPORTS_REMOVE;

import com.google.common.collect.testing.*;
import com.google.common.collect.testing.features.*;
import java.util.*;
import java.util.concurrent.*;

/** Every JDK collection, map and wrapper, with what its contract promises. */
final class Subjects extends Suites {
  Subjects() {
    addLists();
    addSets();
    addQueues();
    addMaps();
    addEnumCollections();
  }

  private void addLists() {
    Feature<?>[] full = {ListFeature.GENERAL_PURPOSE, ALLOWS_NULL_VALUES};
    list("ArrayList", ArrayList::new, full);
    list("LinkedList", LinkedList::new, full);
    list("Vector", Vector::new, full);
    list("Stack", all -> filled(new Stack<>(), all), full);
    list("synchronizedList", all -> Collections.synchronizedList(new ArrayList<>(all)), full);
    list(
        "synchronizedList, linked",
        all -> Collections.synchronizedList(new LinkedList<>(all)),
        full);
    list("checkedList", all -> Collections.checkedList(new ArrayList<>(all), String.class), full);
    list(
        "unmodifiableList",
        all -> Collections.unmodifiableList(new ArrayList<>(all)),
        ALLOWS_NULL_VALUES);
    list(
        "unmodifiableList, linked",
        all -> Collections.unmodifiableList(new LinkedList<>(all)),
        ALLOWS_NULL_VALUES);
    list("CopyOnWriteArrayList", CopyOnWriteArrayList::new, full);
    list("Arrays.asList", all -> all, ListFeature.SUPPORTS_SET, ALLOWS_NULL_VALUES);
    list("List.of", List::copyOf);
    list("Stream.toList", all -> all.stream().toList(), ALLOWS_NULL_VALUES);
    list("emptyList", all -> Collections.emptyList(), CollectionSize.ZERO);
    list(
        "singletonList",
        all -> Collections.singletonList(all.get(0)),
        CollectionSize.ONE,
        ALLOWS_NULL_VALUES);
    list(
        "nCopies",
        all -> Collections.nCopies(1, all.get(0)),
        CollectionSize.ONE,
        ALLOWS_NULL_VALUES);
  }

  private void addSets() {
    Feature<?> mutable = SetFeature.GENERAL_PURPOSE;
    Feature<?>[] full = {mutable, ALLOWS_NULL_VALUES};
    set("HashSet", HashSet::new, full);
    set("LinkedHashSet", LinkedHashSet::new, mutable, ALLOWS_NULL_VALUES, KNOWN_ORDER);
    set(
        "CopyOnWriteArraySet",
        CopyOnWriteArraySet::new,
        SUPPORTS_ADD,
        SUPPORTS_REMOVE,
        ALLOWS_NULL_VALUES,
        KNOWN_ORDER);
    set("newKeySet", all -> filled(ConcurrentHashMap.newKeySet(), all), mutable);
    set("newSetFromMap", all -> filled(Collections.newSetFromMap(new HashMap<>()), all), full);
    set("synchronizedSet", all -> Collections.synchronizedSet(new HashSet<>(all)), full);
    set("checkedSet", all -> Collections.checkedSet(new HashSet<>(all), String.class), full);
    set(
        "unmodifiableSet",
        all -> Collections.unmodifiableSet(new LinkedHashSet<>(all)),
        ALLOWS_NULL_VALUES,
        KNOWN_ORDER);
    set("Set.of", Set::copyOf);
    set("emptySet", all -> Collections.emptySet(), CollectionSize.ZERO);
    set(
        "singleton",
        all -> Collections.singleton(all.get(0)),
        CollectionSize.ONE,
        ALLOWS_NULL_VALUES);
    sortedSet("TreeSet", TreeSet::new, mutable);
    sortedSet("ConcurrentSkipListSet", ConcurrentSkipListSet::new, mutable);
    sortedSet(
        "synchronizedSortedSet",
        all -> Collections.synchronizedSortedSet(new TreeSet<>(all)),
        mutable);
    sortedSet(
        "synchronizedNavigableSet",
        all -> Collections.synchronizedNavigableSet(new TreeSet<>(all)),
        mutable);
    sortedSet(
        "checkedSortedSet",
        all -> Collections.checkedSortedSet(new TreeSet<>(all), String.class),
        mutable);
    sortedSet(
        "checkedNavigableSet",
        all -> Collections.checkedNavigableSet(new TreeSet<>(all), String.class),
        mutable);
    sortedSet(
        "unmodifiableSortedSet", all -> Collections.unmodifiableSortedSet(new TreeSet<>(all)));
    sortedSet(
        "unmodifiableNavigableSet",
        all -> Collections.unmodifiableNavigableSet(new TreeSet<>(all)));
    sortedSet("emptyNavigableSet", all -> Collections.emptyNavigableSet(), CollectionSize.ZERO);
  }

  private void addQueues() {
    Feature<?>[] ordered = {CollectionFeature.GENERAL_PURPOSE, KNOWN_ORDER};
    queue("ArrayDeque", ArrayDeque::new, ordered);
    queue("ArrayBlockingQueue", all -> new ArrayBlockingQueue<>(1000, false, all), ordered);
    queue("ConcurrentLinkedDeque", ConcurrentLinkedDeque::new, ordered);
    queue("ConcurrentLinkedQueue", ConcurrentLinkedQueue::new, ordered);
    queue("LinkedBlockingDeque", LinkedBlockingDeque::new, ordered);
    queue("LinkedBlockingQueue", LinkedBlockingQueue::new, ordered);
    queue("LinkedTransferQueue", LinkedTransferQueue::new, ordered);
    queue(
        "checkedQueue",
        all -> Collections.checkedQueue(new ArrayDeque<>(all), String.class),
        ordered);
    queue(
        "asLifoQueue",
        all -> Collections.asLifoQueue(new ArrayDeque<>(all)),
        CollectionFeature.GENERAL_PURPOSE);
    queue("PriorityQueue", PriorityQueue::new, CollectionFeature.GENERAL_PURPOSE);
    queue("PriorityBlockingQueue", PriorityBlockingQueue::new, CollectionFeature.GENERAL_PURPOSE);
    collection(
        "synchronizedCollection",
        all -> Collections.synchronizedCollection(new ArrayDeque<>(all)),
        ordered);
    collection(
        "checkedCollection",
        all -> Collections.checkedCollection(new ArrayDeque<>(all), String.class),
        ordered);
    collection(
        "unmodifiableCollection",
        all -> Collections.unmodifiableCollection(new ArrayDeque<>(all)),
        KNOWN_ORDER);
  }

  private void addMaps() {
    Feature<?>[] mutable = {MapFeature.GENERAL_PURPOSE, SUPPORTS_ITERATOR_REMOVE};
    Feature<?>[] nulls = {
      MapFeature.ALLOWS_NULL_KEYS, MapFeature.ALLOWS_NULL_VALUES, MapFeature.ALLOWS_ANY_NULL_QUERIES
    };
    Feature<?>[] full = with(mutable, nulls);
    map("HashMap", HashMap::new, full);
    map("LinkedHashMap", LinkedHashMap::new, with(full, KNOWN_ORDER));
    map("ConcurrentHashMap", ConcurrentHashMap::new, mutable);
    map("Hashtable", Hashtable::new, mutable);
    map("synchronizedMap", all -> Collections.synchronizedMap(new HashMap<>(all)), full);
    map(
        "checkedMap",
        all -> Collections.checkedMap(new HashMap<>(all), String.class, String.class),
        full);
    map("unmodifiableMap", Collections::unmodifiableMap, with(nulls, KNOWN_ORDER));
    map("Map.of", Map::copyOf);
    map("emptyMap", all -> Collections.emptyMap(), CollectionSize.ZERO);
    map("singletonMap", Subjects::singletonMap, with(nulls, CollectionSize.ONE));
    map("LinkedHashMap, by access", Subjects::byAccess, full);
    map("Properties", Subjects::properties, mutable);
    Feature<?>[] sorted = with(mutable, MapFeature.ALLOWS_NULL_VALUES);
    sortedMap("TreeMap", TreeMap::new, sorted);
    sortedMap("ConcurrentSkipListMap", ConcurrentSkipListMap::new, mutable);
    sortedMap(
        "synchronizedSortedMap",
        all -> Collections.synchronizedSortedMap(new TreeMap<>(all)),
        sorted);
    sortedMap(
        "synchronizedNavigableMap",
        all -> Collections.synchronizedNavigableMap(new TreeMap<>(all)),
        sorted);
    sortedMap(
        "checkedSortedMap",
        all -> Collections.checkedSortedMap(new TreeMap<>(all), String.class, String.class),
        sorted);
    sortedMap(
        "checkedNavigableMap",
        all -> Collections.checkedNavigableMap(new TreeMap<>(all), String.class, String.class),
        sorted);
    sortedMap(
        "unmodifiableSortedMap",
        all -> Collections.unmodifiableSortedMap(new TreeMap<>(all)),
        MapFeature.ALLOWS_NULL_VALUES);
    sortedMap(
        "unmodifiableNavigableMap",
        all -> Collections.unmodifiableNavigableMap(new TreeMap<>(all)),
        MapFeature.ALLOWS_NULL_VALUES);
  }

  private void addEnumCollections() {
    TestEnumSetGenerator sets =
        new TestEnumSetGenerator() {
          @Override
          protected Set<AnEnum> create(AnEnum[] elements) {
            return copy(filled(EnumSet.noneOf(AnEnum.class), Arrays.asList(elements)));
          }
        };
    TestEnumMapGenerator maps =
        new TestEnumMapGenerator() {
          @Override
          protected Map<AnEnum, String> create(Map.Entry<AnEnum, String>[] entries) {
            return copy(withEntries(new EnumMap<>(AnEnum.class), entries));
          }
        };
    add("EnumSet", () -> SetTestSuiteBuilder.using(sets), SetFeature.GENERAL_PURPOSE, KNOWN_ORDER);
    add(
        "EnumMap",
        () -> MapTestSuiteBuilder.using(maps),
        MapFeature.GENERAL_PURPOSE,
        MapFeature.ALLOWS_NULL_VALUES,
        SUPPORTS_ITERATOR_REMOVE);
  }

  private static Map<String, String> singletonMap(Map<String, String> all) {
    Map.Entry<String, String> only = all.entrySet().iterator().next();
    return Collections.singletonMap(only.getKey(), only.getValue());
  }

  private static Map<String, String> byAccess(Map<String, String> all) {
    Map<String, String> map = new LinkedHashMap<>(16, 0.75f, true);
    map.putAll(all);
    return map;
  }

  @SuppressWarnings("unchecked")
  private static Map<String, String> properties(Map<String, String> all) {
    Map<?, ?> properties = new Properties();
    ((Map<String, String>) properties).putAll(all);
    return (Map<String, String>) properties;
  }

  private static <E, C extends Collection<E>> C filled(C collection, List<E> elements) {
    collection.addAll(elements);
    return collection;
  }
}
