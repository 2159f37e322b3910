package dev.pannier.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URI;
import java.text.SimpleDateFormat;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CopyCheckTest {
  private static final ObjectSerializer JAVA = Pannier.builder().allow("**").format("java").build();

  /** Has no {@code equals}, so sets hold it by identity. */
  static final class Box implements Serializable {
    private static final long serialVersionUID = 1L;

    Object value;
    final Set<Box> links = new HashSet<>();
    transient int cache;

    Box(Object value) {
      this.value = value;
    }
  }

  static final class Tagged extends ArrayList<String> {
    private static final long serialVersionUID = 1L;

    final String tag;

    Tagged(String tag) {
      this.tag = tag;
    }
  }

  static Stream<Object> values() throws IOException {
    TreeMap<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
    reversed.putAll(Map.of("a", 1, "b", 2));
    IdentityHashMap<Box, Box> identities = new IdentityHashMap<>();
    identities.put(new Box(1), new Box(2));
    identities.put(new Box(1), new Box(3));
    IOException failure = new IOException("outer", new IllegalStateException("inner"));
    failure.addSuppressed(new IOException());
    int captured = 7;
    return Stream.of(
        new int[][] {{1}, {2, 3}},
        new double[] {Double.NaN},
        new Date(5),
        new GregorianCalendar(2020, 1, 1),
        TimeZone.getTimeZone("Europe/Paris"),
        new SimpleDateFormat("yyyy", Locale.ROOT),
        ZonedDateTime.parse("2020-01-01T00:00+01:00[Europe/Paris]"),
        new StringBuffer("text"),
        Pattern.compile("a+"),
        URI.create("file:/a").toURL(),
        new AtomicReference<>(new Box(1)),
        new ReentrantLock(),
        BitSet.valueOf(new long[] {5}),
        EnumSet.of(TimeUnit.DAYS),
        Set.of(new Box(1), new Box(2), "Aa", "BB", 0L, -1L),
        Map.of(new Box("a"), 1, new Box("b"), 2),
        Collections.unmodifiableSet(new LinkedHashSet<>(List.of(3, 1, 2))),
        new PriorityQueue<>(List.of(3, 1, 2)),
        new ArrayDeque<>(List.of(3, 1, 2)),
        reversed,
        identities,
        failure,
        new Tagged("t"),
        (Supplier<Integer> & Serializable) () -> captured);
  }

  @ParameterizedTest
  @MethodSource("values")
  void acceptsWhatJavaSerializationCopies(Object value) {
    Box box = new Box(value);

    assertThat(CopyCheck.difference(box, JAVA.copy(box))).isEmpty();
  }

  static Stream<Arguments> differences() {
    Date shared = new Date(1);
    return Stream.of(
        Arguments.of(1, 2, " has another value"),
        Arguments.of(1, 1L, " has another value"),
        Arguments.of("a", null, " is null"),
        Arguments.of(null, "a", " has another value"),
        Arguments.of(new Box(1), null, " is null"),
        Arguments.of(new BigDecimal("1.5"), new BigDecimal("1.50"), " has another value"),
        Arguments.of(new int[] {1}, new int[] {2}, " has another value"),
        Arguments.of(new Date(1), new Date(2), " has another value"),
        Arguments.of(new AtomicInteger(1), new AtomicInteger(2), " has another value"),
        Arguments.of(new LinkedList<>(), new ArrayList<>(), " is no longer a java.util.LinkedList"),
        Arguments.of(List.of(1, 2), List.of(1), " has 1 members instead of 2"),
        Arguments.of(List.of(1, 2), List.of(2, 1), "[0] has another value"),
        Arguments.of(
            new LinkedHashSet<>(List.of(1, 2)),
            new LinkedHashSet<>(List.of(2, 1)),
            "[0] has another value"),
        Arguments.of(
            new HashSet<>(Set.of(new Box(1))),
            new HashSet<>(Set.of(new Box(2))),
            "[*].value has another value"),
        Arguments.of(
            new HashMap<>(Map.of("k", 1)),
            new HashMap<>(Map.of("k", 2)),
            "[*].value has another value"),
        Arguments.of(Optional.of(new Box(1)), Optional.empty(), ".value is null"),
        Arguments.of(new Tagged("a"), new Tagged("b"), ".tag has another value"),
        Arguments.of(new IOException("a"), new IOException("b"), ".message has another value"),
        Arguments.of(
            Arrays.asList(shared, shared),
            Arrays.asList(new Date(1), new Date(1)),
            "[0] is no longer shared"));
  }

  @ParameterizedTest
  @MethodSource("differences")
  void saysWhereTheCopyDiffers(Object original, Object copy, String difference) {
    assertThat(CopyCheck.difference(new Box(original), new Box(copy)))
        .hasValue("Box.value" + difference);
  }

  @Test
  void ignoresTransientFields() {
    Box original = new Box(1);
    original.cache = 5;

    assertThat(CopyCheck.difference(original, new Box(1))).isEmpty();
  }

  @Test
  void acceptsAnyListForAView() {
    List<Integer> view = new ArrayList<>(List.of(1, 2, 3)).subList(1, 2);

    assertThat(CopyCheck.difference(view, new ArrayList<>(List.of(2)))).isEmpty();
    assertThat(CopyCheck.difference(new HashMap<>(Map.of(1, 2)).values(), List.of(2))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 50})
  void pairsMembersOfSetsOnCycles(int distinctValues) {
    for (int seed = 0; seed < 50; seed++) {
      List<Box> original = randomGraph(seed, distinctValues);
      List<Box> copy = randomGraph(seed, distinctValues);
      assertThat(CopyCheck.difference(original.get(0), copy.get(0))).as("seed %d", seed).isEmpty();

      copy.get(seed % copy.size()).value = -1;
      assertThat(CopyCheck.difference(original.get(0), copy.get(0)))
          .as("seed %d", seed)
          .isPresent();
    }
  }

  @Test
  void followsALongChainAndShortensItsPath() {
    assertThat(CopyCheck.difference(chain(1), chain(1))).isEmpty();
    assertThat(CopyCheck.difference(chain(1), chain(2)))
        .hasValue("Link" + ".next".repeat(5) + " ... " + ".next".repeat(6) + " has another value");
  }

  private record Link(Object next) {}

  private static Object chain(Object end) {
    Object chain = end;
    for (int i = 0; i < 100_000; i++) {
      chain = new Link(chain);
    }
    return chain;
  }

  /** Every box can be reached from the first. */
  private static List<Box> randomGraph(int seed, int distinctValues) {
    Random random = new Random(seed);
    List<Box> boxes =
        IntStream.range(0, 30).mapToObj(i -> new Box(random.nextInt(distinctValues))).toList();
    for (int i = 1; i < boxes.size(); i++) {
      boxes.get(random.nextInt(i)).links.add(boxes.get(i));
      boxes.get(i).links.add(boxes.get(random.nextInt(boxes.size())));
    }
    return boxes;
  }
}
