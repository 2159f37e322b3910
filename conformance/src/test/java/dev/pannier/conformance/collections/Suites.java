package dev.pannier.conformance.collections;

import com.google.common.collect.testing.*;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.features.Feature;
import java.util.*;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import junit.framework.TestSuite;

/** Guava's suites for a collection's contract, by the name of the collection. */
abstract class Suites {
  private static final List<String> MANY =
      Arrays.asList(IntStream.range(0, 1000).mapToObj(String::valueOf).toArray(String[]::new));
  private static final Map<String, String> MANY_ENTRIES =
      MANY.stream().collect(Collectors.toMap(key -> key, key -> key));

  final Map<String, Supplier<Object>> largeByName = new LinkedHashMap<>();

  /** A suite has up to tens of thousands of tests, so it is built only when it is run. */
  final Map<String, Supplier<TestSuite>> byName = new LinkedHashMap<>();

  /** What the suites get in place of each collection that is made for them. */
  UnaryOperator<Object> copier = UnaryOperator.identity();

  @SuppressWarnings("unchecked")
  final <T> T copy(T collection) {
    return (T) copier.apply(collection);
  }

  final void list(String name, Function<List<String>, List<String>> make, Feature<?>... features) {
    largeByName.put(name, () -> make.apply(MANY));
    TestStringListGenerator generator =
        new TestStringListGenerator() {
          @Override
          protected List<String> create(String[] elements) {
            return copy(make.apply(Arrays.asList(elements.clone())));
          }
        };
    add(name, () -> ListTestSuiteBuilder.using(generator), features);
  }

  final void set(String name, Function<List<String>, Set<String>> make, Feature<?>... features) {
    largeByName.put(name, () -> make.apply(MANY));
    TestStringSetGenerator generator =
        new TestStringSetGenerator() {
          @Override
          protected Set<String> create(String[] elements) {
            return copy(make.apply(Arrays.asList(elements.clone())));
          }
        };
    add(name, () -> SetTestSuiteBuilder.using(generator), features);
  }

  final void sortedSet(
      String name, Function<List<String>, SortedSet<String>> make, Feature<?>... features) {
    largeByName.put(name, () -> make.apply(MANY));
    TestStringSortedSetGenerator generator =
        new TestStringSortedSetGenerator() {
          @Override
          protected SortedSet<String> create(String[] elements) {
            return copy(make.apply(Arrays.asList(elements.clone())));
          }
        };
    add(
        name,
        () ->
            name.matches("TreeSet|.*SkipList.*|(synchronized|checked)Navigable.*")
                ? NavigableSetTestSuiteBuilder.using(generator)
                : SortedSetTestSuiteBuilder.using(generator),
        with(features, CollectionFeature.KNOWN_ORDER));
  }

  final void queue(
      String name, Function<List<String>, Queue<String>> make, Feature<?>... features) {
    largeByName.put(name, () -> make.apply(MANY));
    TestStringQueueGenerator generator =
        new TestStringQueueGenerator() {
          @Override
          protected Queue<String> create(String[] elements) {
            return copy(make.apply(Arrays.asList(elements.clone())));
          }
        };
    add(name, () -> QueueTestSuiteBuilder.using(generator), features);
  }

  final void collection(
      String name, Function<List<String>, Collection<String>> make, Feature<?>... features) {
    largeByName.put(name, () -> make.apply(MANY));
    TestStringCollectionGenerator generator =
        new TestStringCollectionGenerator() {
          @Override
          protected Collection<String> create(String[] elements) {
            return copy(make.apply(Arrays.asList(elements.clone())));
          }
        };
    add(name, () -> CollectionTestSuiteBuilder.using(generator), features);
  }

  final void map(
      String name,
      Function<Map<String, String>, Map<String, String>> make,
      Feature<?>... features) {
    largeByName.put(name, () -> make.apply(MANY_ENTRIES));
    TestStringMapGenerator generator =
        new TestStringMapGenerator() {
          @Override
          protected Map<String, String> create(Map.Entry<String, String>[] entries) {
            return copy(make.apply(withEntries(new LinkedHashMap<>(), entries)));
          }
        };
    add(name, () -> MapTestSuiteBuilder.using(generator), features);
  }

  final void sortedMap(
      String name,
      Function<Map<String, String>, SortedMap<String, String>> make,
      Feature<?>... features) {
    largeByName.put(name, () -> make.apply(MANY_ENTRIES));
    TestStringSortedMapGenerator generator =
        new TestStringSortedMapGenerator() {
          @Override
          protected SortedMap<String, String> create(Map.Entry<String, String>[] entries) {
            return copy(make.apply(withEntries(new LinkedHashMap<>(), entries)));
          }
        };
    add(
        name,
        () ->
            name.equals("TreeMap")
                ? NavigableMapTestSuiteBuilder.using(generator)
                : SortedMapTestSuiteBuilder.using(generator),
        with(features, CollectionFeature.KNOWN_ORDER));
  }

  final void add(
      String name,
      Supplier<FeatureSpecificTestSuiteBuilder<?, ?>> builder,
      Feature<?>... features) {
    boolean sized = Stream.of(features).anyMatch(CollectionSize.class::isInstance);
    Feature<?>[] all = sized ? features : with(features, CollectionSize.ANY);
    byName.put(name, () -> builder.get().named(name).withFeatures(all).createTestSuite());
  }

  static Feature<?>[] with(Feature<?>[] features, Feature<?>... more) {
    return Stream.concat(Stream.of(features), Stream.of(more)).toArray(Feature<?>[]::new);
  }

  static <K, V> Map<K, V> withEntries(Map<K, V> map, Map.Entry<K, V>[] entries) {
    for (Map.Entry<K, V> entry : entries) {
      map.put(entry.getKey(), entry.getValue());
    }
    return map;
  }
}
