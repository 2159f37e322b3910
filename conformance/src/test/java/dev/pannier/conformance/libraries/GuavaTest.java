package dev.pannier.conformance.libraries;

import static dev.pannier.conformance.libraries.LibraryChecks.SERIALIZER;
import static dev.pannier.conformance.libraries.LibraryChecks.behaveAlike;
import static dev.pannier.conformance.libraries.LibraryChecks.stayEqual;
import static dev.pannier.conformance.libraries.LibraryChecks.staySingletons;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.*;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.*;
import com.google.common.graph.GraphBuilder;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import com.google.common.hash.Hashing;
import com.google.common.math.Stats;
import com.google.common.net.HostAndPort;
import com.google.common.net.MediaType;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Ints;
import com.google.common.primitives.UnsignedLong;
import com.google.common.util.concurrent.AtomicDouble;
import com.google.common.util.concurrent.AtomicDoubleArray;
import com.google.common.util.concurrent.AtomicLongMap;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

final class GuavaTest {
  private static final ImmutableList<String> LETTERS = ImmutableList.of("b", "a", "c", "a");
  private static final ImmutableMap<String, Integer> MAP = ImmutableMap.of("b", 1, "a", 2);
  private static final ImmutableListMultimap<String, Integer> MULTIMAP =
      ImmutableListMultimap.of("b", 2, "b", 1, "a", 2);
  private static final ImmutableTable<String, Integer, String> TABLE =
      ImmutableTable.<String, Integer, String>builder().put("a", 1, "x").put("b", 2, "y").build();

  @TestFactory
  Stream<DynamicTest> singletons() {
    return staySingletons(
        List.of(
            Optional.absent(),
            ImmutableList.of(),
            ImmutableSet.of(),
            ImmutableMap.of(),
            Range.all(),
            ImmutableListMultimap.of(),
            Ordering.natural(),
            Equivalence.identity(),
            Predicates.notNull(),
            Functions.identity(),
            DiscreteDomain.integers()));
  }

  @TestFactory
  Stream<DynamicTest> immutableCollections() {
    return stayEqual(
        List.of(
            LETTERS,
            LETTERS.reverse(),
            LETTERS.subList(1, 3),
            ImmutableList.of(1),
            ImmutableSet.copyOf(LETTERS),
            ImmutableSortedSet.copyOf(Ordering.natural().reverse(), LETTERS),
            ImmutableMultiset.copyOf(LETTERS),
            ImmutableSortedMultiset.copyOf(LETTERS),
            MAP,
            MAP.keySet(),
            MAP.values(),
            MAP.entrySet(),
            ImmutableSortedMap.copyOf(MAP),
            ImmutableBiMap.copyOf(MAP).inverse(),
            MULTIMAP,
            MULTIMAP.keys(),
            ImmutableSetMultimap.copyOf(MULTIMAP),
            TABLE,
            Sets.immutableEnumSet(DayOfWeek.MONDAY, DayOfWeek.FRIDAY),
            Maps.immutableEnumMap(Map.of(DayOfWeek.MONDAY, 1, DayOfWeek.FRIDAY, 2)),
            ImmutableRangeSet.of(Range.closed(1, 5)),
            ImmutableRangeMap.of(Range.atLeast(1), "a"),
            ImmutableClassToInstanceMap.of(String.class, "a"),
            ContiguousSet.closed(1, 5),
            ImmutableIntArray.of(1, 2, 3).subArray(1, 2)));
  }

  @TestFactory
  Stream<DynamicTest> mutableCollections() {
    Table<String, Integer, String> sorted = TreeBasedTable.create();
    sorted.putAll(TABLE);
    RangeMap<Integer, String> ranges = TreeRangeMap.create();
    ranges.put(Range.open(1, 5), "a");
    Collection<String> recent = EvictingQueue.create(2);
    recent.addAll(LETTERS);
    Map<String, Integer> weakValues = new MapMaker().weakValues().makeMap();
    weakValues.put("a", 1);
    return stayEqual(
        List.of(
            HashMultiset.create(LETTERS),
            LinkedHashMultiset.create(LETTERS),
            TreeMultiset.create(LETTERS),
            ConcurrentHashMultiset.create(LETTERS),
            EnumMultiset.create(List.of(DayOfWeek.MONDAY)),
            ArrayListMultimap.create(MULTIMAP),
            HashMultimap.create(MULTIMAP),
            TreeMultimap.create(MULTIMAP),
            LinkedListMultimap.create(MULTIMAP),
            LinkedHashMultimap.create(MULTIMAP),
            MultimapBuilder.treeKeys().linkedListValues().build(MULTIMAP),
            HashBiMap.create(MAP),
            HashBiMap.create(MAP).inverse(),
            EnumHashBiMap.create(Map.of(DayOfWeek.MONDAY, 1)),
            EnumBiMap.create(Map.of(DayOfWeek.MONDAY, DayOfWeek.FRIDAY)),
            HashBasedTable.create(TABLE),
            ArrayTable.create(TABLE),
            sorted,
            TreeRangeSet.create(List.of(Range.closed(1, 5))),
            ranges,
            recent,
            MinMaxPriorityQueue.create(LETTERS),
            weakValues,
            AtomicLongMap.create(Map.of("a", 1L))));
  }

  @TestFactory
  Stream<DynamicTest> views() {
    Multimap<String, Integer> multimap = ArrayListMultimap.create(MULTIMAP);
    return stayEqual(
        List.of(
            Multimaps.synchronizedMultimap(multimap),
            Multimaps.unmodifiableMultimap(multimap),
            multimap.get("b"),
            multimap.asMap(),
            Multimaps.forMap(MAP),
            Multisets.unmodifiableMultiset(HashMultiset.create(LETTERS)),
            Maps.synchronizedBiMap(HashBiMap.create(MAP)),
            Tables.transpose(HashBasedTable.create(TABLE)),
            Lists.reverse(new ArrayList<>(LETTERS)),
            Lists.partition(new ArrayList<>(LETTERS), 3),
            Lists.transform(LETTERS, Functions.toStringFunction()),
            Lists.charactersOf("ab"),
            Sets.union(MAP.keySet(), ImmutableSet.of("z")),
            Ints.asList(1, 2),
            Sets.filter(MAP.keySet(), Predicates.equalTo("a")),
            Maps.immutableEntry("a", 1)));
  }

  @TestFactory
  Stream<DynamicTest> values() {
    BloomFilter<Integer> filter = BloomFilter.create(Funnels.integerFunnel(), 100);
    filter.put(7);
    return stayEqual(
        List.of(
            Optional.of("a"),
            Range.openClosed(1, 5),
            Range.lessThan("m"),
            UnsignedLong.MAX_VALUE,
            Hashing.sha256().hashInt(1),
            Hashing.murmur3_128(),
            filter,
            Stats.of(1, 2),
            HostAndPort.fromParts("example.com", 80),
            MediaType.JSON_UTF_8,
            new AtomicDouble(0.5),
            new AtomicDoubleArray(new double[] {0.5}),
            Ordering.explicit("b", "a").nullsFirst(),
            Suppliers.memoize(Suppliers.ofInstance("a")),
            Predicates.containsPattern("a+"),
            CaseFormat.LOWER_CAMEL.converterTo(CaseFormat.UPPER_UNDERSCORE),
            GraphBuilder.directed().<String>immutable().putEdge("a", "b").build()));
  }

  @TestFactory
  Stream<DynamicTest> aCacheKeepsItsLoaderAndItsBound() {
    LoadingCache<Integer, String> cache =
        CacheBuilder.newBuilder()
            .maximumSize(2)
            .build(CacheLoader.from(Functions.toStringFunction()));
    return behaveAlike(
        List.of(cache),
        subject -> Stream.of(1, 2, 3).map(subject::getUnchecked).toList() + " " + subject.size());
  }

  static final class Team implements Serializable {
    final Multimap<Player, Team> rivals = HashMultimap.create();
    ImmutableList<Player> players;
  }

  static final class Player implements Serializable {
    Team team;
  }

  @Test
  void aCycleMayRunThroughACollection() {
    Team team = new Team();
    Player player = new Player();
    player.team = team;
    team.players = ImmutableList.of(player);
    team.rivals.put(player, team);

    Team copy = SERIALIZER.copy(team);

    assertThat(copy.players.get(0).team).isSameAs(copy);
    assertThat(copy.rivals.get(copy.players.get(0))).containsExactly(copy);
  }
}
