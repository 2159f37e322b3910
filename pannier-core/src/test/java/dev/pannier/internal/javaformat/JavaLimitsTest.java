package dev.pannier.internal.javaformat;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.DamagedDataException;
import dev.pannier.LimitExceededException;
import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JavaLimitsTest {
  private final ObjectSerializer serializer = Streams.builder().maxHashWork(200_000).build();

  @Test
  void depthIsTheSameLimitWhenWritingAndReading() {
    ObjectSerializer shallow = Streams.builder().maxDepth(20).build();
    // The siblings in front make the writer look at its stack at every possible depth.
    for (int siblings = 0; siblings < 45; siblings++) {
      assertThat(shallow.copy(nested(siblings, 20))).isNotNull();
      Object tooDeep = nested(siblings, 21);
      assertRefusedBothWays(shallow, tooDeep, "deeper than 20 levels");
    }
  }

  @Test
  void aStackOverflowIsTheLimitError() {
    ObjectSerializer unlimited = Streams.builder().maxDepth(Integer.MAX_VALUE).build();
    assertThatThrownBy(() -> unlimited.serialize(nested(0, 200_000)))
        .isInstanceOf(LimitExceededException.class)
        .hasCauseInstanceOf(StackOverflowError.class);
  }

  private static Object nested(int siblings, int depth) {
    Object inner = new Object[] {"leaf", SECONDS, String.class};
    for (int level = 2; level < depth; level++) {
      inner = level % 2 == 0 ? new Link(inner) : new ArrayList<>(List.of(inner));
    }
    Object[] root = new Object[siblings + 1];
    Arrays.setAll(root, i -> new Link(null));
    root[siblings] = inner;
    return root;
  }

  @Test
  void refusesSetsOfSetsThatShareMembers() {
    Set<Object> root = new HashSet<>();
    Set<Object> left = root;
    Set<Object> right = new HashSet<>();
    for (int level = 0; level < 100; level++) {
      Set<Object> first = new HashSet<>(Set.of("differs"));
      Set<Object> second = new HashSet<>();
      Collections.addAll(left, first, second);
      Collections.addAll(right, first, second);
      left = first;
      right = second;
    }
    assertRefusedBothWays(serializer, root, "maxHashWork");
    assertRefusedOnRead(Streams.builder().build(), root, "maxHashWork");
  }

  static Stream<Function<List<?>, Object>> tables() {
    return Stream.of(
        HashSet::new,
        LinkedHashSet::new,
        keys -> filled(new HashMap<>(), keys),
        keys -> filled(new LinkedHashMap<>(), keys),
        keys -> filled(new Hashtable<>(), keys),
        keys -> filled(new Properties(), keys),
        keys -> filled(new ConcurrentHashMap<>(), keys),
        Set::copyOf,
        keys -> Map.copyOf(filled(new HashMap<>(), keys)));
  }

  private static Map<Object, Object> filled(Map<Object, Object> map, List<?> keys) {
    keys.forEach(key -> map.put(key, true));
    return map;
  }

  @ParameterizedTest
  @MethodSource("tables")
  void refusesCollidingKeys(Function<List<?>, Object> table) {
    List<Key> keys = IntStream.range(0, 1_500).mapToObj(Key::new).toList();
    Object value = table.apply(keys);
    keys.forEach(key -> key.hash = 7);
    assertRefusedBothWays(serializer, value, "maxHashWork");
    assertRefusedOnRead(serializer, new Object[] {keys, value}, "maxHashWork");
  }

  @ParameterizedTest
  @MethodSource("tables")
  void refusesAListOfSharedListsAsAKey(Function<List<?>, Object> table) {
    List<Object> key = new ArrayList<>();
    Object value = table.apply(List.of(key, 1, 2));
    key.add(sharedLists());
    assertRefusedOnRead(serializer, value, "maxHashWork");
    // Behind all kinds of values, so that the reference is found only if every handle was counted.
    assertRefusedOnRead(
        serializer, new Object[] {JavaFormatTest.ordinaryValues(), key, value}, "maxHashWork");
  }

  @Test
  void refusesAKeyThatIsStillBeingRead() {
    List<Object> key = new LinkedList<>();
    Set<Object> set = new HashSet<>(Set.of(key));
    key.add(sharedLists());
    key.add(new Link(set));
    assertRefusedOnRead(serializer, key, "maxHashWork");
  }

  private static List<Object> sharedLists() {
    List<Object> list = new ArrayList<>();
    for (int level = 0; level < 80; level++) {
      list = new ArrayList<>(List.of(list, list));
    }
    return list;
  }

  @ParameterizedTest
  @MethodSource("tables")
  void ordinaryKeysCostNothing(Function<List<?>, Object> table) {
    ObjectSerializer noBudget = Streams.builder().maxHashWork(1).build();
    for (Function<Integer, Object> key :
        List.<Function<Integer, Object>>of(i -> i, Key::new, i -> List.of("a", i * 7919))) {
      Object value = table.apply(IntStream.range(0, 3_000).boxed().map(key).toList());
      assertThat(noBudget.copy(value).equals(value)).isTrue();
    }
  }

  @Test
  void costlyValuesThatAreNotKeysAreRead() {
    Map<Object, Object> dates =
        IntStream.range(0, 2_000)
            .boxed()
            .collect(Collectors.toMap(i -> LocalDate.ofEpochDay(i), i -> "same"));
    dates.put(null, sharedLists());
    assertThat(serializer.copy(dates)).hasSize(2_001);
    List<String> repeated = Stream.generate(() -> "same").limit(5_000).toList();
    assertThat(serializer.copy(repeated)).isEqualTo(repeated);
  }

  @Test
  void chargesWhatAReadAllocates() {
    ObjectSerializer frugal = Streams.builder().maxAllocation(100_000).build();
    assertThat(frugal.copy(new byte[90_000])).hasSize(90_000);
    assertRefusedOnRead(frugal, new long[20_000], "maxAllocation");
    assertRefusedOnRead(frugal, "x".repeat(200_000), "maxAllocation");
    assertRefusedOnRead(
        frugal, new LinkedList<>(Collections.nCopies(9_000, null)), "maxAllocation");
    assertRefusedOnRead(
        frugal, IntStream.range(0, 9_000).mapToObj(Key::new).toList(), "maxAllocation");
  }

  @Test
  void trustsNoLengthUnderASmallHeapAndKeepsTheJvmFilter(@TempDir Path directory) throws Exception {
    Path output = directory.resolve("output");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-XX:+ExitOnOutOfMemoryError",
                "-Djdk.serialFilter=!java.util.UUID",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(50, SECONDS)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(Files.readString(output))
        .contains("Class java.util.UUID is not allowed: the JVM's jdk.serialFilter rejects it")
        .contains("Every false length was damage");
  }

  /** The budget is lifted, so that only the missing bytes can stop an allocation. */
  static final class SmallHeap {
    private static final int SIZE = 0x141;

    public static void main(String[] arguments) throws IOException {
      ObjectSerializer serializer = Streams.builder().maxAllocation(Long.MAX_VALUE).build();
      try {
        serializer.deserialize(Streams.bare(new java.util.UUID(1, 2)));
      } catch (SerializationException e) {
        System.out.println(e.getMessage());
      }
      List<String> keys = IntStream.range(0, SIZE).mapToObj(i -> "k" + i).toList();
      List<Object> values =
          new ArrayList<>(
              List.of(
                  new byte[SIZE],
                  new long[SIZE],
                  keys.toArray(),
                  keys,
                  new ArrayList<>(keys),
                  new ArrayDeque<>(keys),
                  new HashSet<>(keys),
                  filled(new HashMap<>(), keys),
                  filled(new Hashtable<>(), keys),
                  filled(new Properties(), keys),
                  filled(new IdentityHashMap<>(), keys)));
      for (Object value : values) {
        for (int claim : new int[] {20_000_000, 300_000_000}) {
          expectDamage(serializer, withLength(Streams.bare(value), SIZE, claim));
        }
      }
      expectDamage(serializer, withLength(Streams.bare("x".repeat(70_000)), 70_000, 200_000_000));
      // Each array alone could be true; together they claim the same bytes 500 times.
      Object[] nested = {new byte[100_000]};
      for (int i = 0; i < 500; i++) {
        Object[] outer = new Object[SIZE];
        outer[0] = nested;
        nested = outer;
      }
      expectDamage(serializer, withLength(Streams.bare(nested), SIZE, 90_000));
      System.out.println("Every false length was damage");
    }

    private static byte[] withLength(byte[] bytes, int length, int claim) {
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      for (int i = 0; i + Integer.BYTES <= bytes.length; i++) {
        if (buffer.getInt(i) == length) {
          buffer.putInt(i, claim);
        }
      }
      return bytes;
    }

    private static void expectDamage(ObjectSerializer serializer, byte[] bytes) {
      assertThatThrownBy(() -> serializer.deserialize(bytes))
          .isInstanceOf(DamagedDataException.class);
      assertThatThrownBy(() -> serializer.deserialize(new ByteArrayInputStream(bytes)))
          .isInstanceOf(DamagedDataException.class);
    }
  }

  private static void assertRefusedBothWays(ObjectSerializer serializer, Object value, String why) {
    assertThatThrownBy(() -> serializer.serialize(value))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining(why);
    assertRefusedOnRead(serializer, value, why);
  }

  private static void assertRefusedOnRead(ObjectSerializer serializer, Object value, String why) {
    byte[] bytes = Streams.bare(value);
    assertThatThrownBy(() -> serializer.deserialize(bytes))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining(why);
  }

  record Link(Object next) implements Serializable {}

  /** Its hash can be changed once it is in a table, so that making the table stays cheap. */
  static final class Key implements Serializable {
    private final int id;
    int hash;

    Key(int id) {
      this.id = id;
      this.hash = id * 0x9E3779B9;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && key.id == id;
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
