package dev.pannier.engine;

import static dev.pannier.engine.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.SerializationException;
import java.io.*;
import java.math.*;
import java.net.*;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.*;
import java.time.chrono.JapaneseDate;
import java.time.temporal.ChronoUnit;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.namespace.QName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class JdkValuesTest {
  enum Shade {
    LIGHT,
    DARK {
      @Override
      public String toString() {
        return "dark";
      }
    }
  }

  static Stream<Object> equalValues() throws Exception {
    ZonedDateTime repeatedHour =
        ZonedDateTime.of(2024, 10, 27, 2, 30, 0, 0, ZoneId.of("Europe/Berlin"))
            .withLaterOffsetAtOverlap();
    Timestamp beforeEpoch = new Timestamp(-1001);
    beforeEpoch.setNanos(123_456_789);
    GregorianCalendar calendar =
        new GregorianCalendar(TimeZone.getTimeZone("Asia/Tokyo"), Locale.FRANCE);
    calendar.setTimeInMillis(1_700_000_000_000L);
    return Stream.of(
        "",
        "plain",
        "caf\u00e9",
        "\0",
        "cut \ud83d",
        "\u0416".repeat(90_000),
        "x".repeat(63),
        "x".repeat(64),
        "x".repeat(70_000),
        true,
        (byte) -1,
        (short) -300,
        '\uffff',
        -1,
        40_000,
        Long.MIN_VALUE,
        5L,
        -0.0f,
        Double.NaN,
        Shade.DARK,
        TimeUnit.DAYS,
        ChronoUnit.ERAS,
        new UUID(1, -2),
        new BigDecimal("1.500"),
        new BigDecimal("-1E+400"),
        new BigDecimal("1E+5"),
        new BigDecimal("123456789012345678901234.5"),
        BigInteger.TEN.pow(100).negate(),
        MathContext.DECIMAL64,
        Locale.ROOT,
        Locale.forLanguageTag("sr-Latn-RS-u-ca-buddhist"),
        new Locale("not a language", "x"),
        Currency.getInstance("EUR"),
        URI.create("a://b/c?d#e"),
        BitSet.valueOf(new long[] {5, 0, 9}),
        new Date(5),
        new java.sql.Date(7),
        new java.sql.Time(9),
        beforeEpoch,
        calendar,
        TimeZone.getTimeZone("America/Lima"),
        repeatedHour,
        Instant.MIN,
        Duration.ofMillis(-1),
        LocalDate.MAX,
        LocalTime.MAX,
        LocalDateTime.MIN,
        OffsetDateTime.MAX,
        OffsetTime.MIN,
        Period.of(1, -2, 3),
        Year.of(-5),
        YearMonth.of(2020, 2),
        MonthDay.of(2, 29),
        ZoneOffset.ofHours(-3),
        ZoneId.of("UTC"),
        JapaneseDate.of(2020, 1, 1),
        Clock.systemUTC(),
        ZoneId.of("Europe/Paris").getRules(),
        Optional.of("a"),
        Optional.empty(),
        OptionalInt.of(1),
        OptionalLong.empty(),
        OptionalDouble.of(1.5),
        StandardCharsets.UTF_16,
        Path.of("a", "b"),
        new File("a"),
        InetAddress.getLoopbackAddress(),
        InetSocketAddress.createUnresolved("localhost", 80),
        new QName("a", "b"),
        DatatypeFactory.newDefaultInstance().newXMLGregorianCalendar("2020-02-03+05:00"),
        String.class,
        int.class,
        int[][].class,
        Shade.class,
        String.CASE_INSENSITIVE_ORDER,
        Comparator.reverseOrder(),
        Comparator.naturalOrder(),
        new AbstractMap.SimpleEntry<>(1, null),
        new Throwable().getStackTrace()[0],
        new ArrayList<>(Arrays.asList(1, null)),
        new LinkedList<>(List.of(1)),
        new Vector<>(List.of(1)),
        new CopyOnWriteArrayList<>(List.of(1, 2)),
        List.of(),
        List.of(1),
        List.of(1, 2, 3),
        Stream.of(1, null).toList(),
        Arrays.asList("a", "b"),
        Set.of(),
        Set.of(1, "a", 2L),
        Map.of(),
        Map.of(1, 2),
        Map.of(1, 2, "a", "b"),
        new HashSet<>(Arrays.asList(1, "a", null)),
        new LinkedHashSet<>(List.of(3, 1)),
        new TreeSet<>(List.of(3, 1)),
        new HashMap<>(Map.of("a", 1, 2, "b")),
        new LinkedHashMap<>(Map.of("cut \ud83d", 1)),
        new TreeMap<>(Map.of("a", 1)),
        new ConcurrentHashMap<>(Map.of("a", 1)),
        new Hashtable<>(Map.of("a", 1)),
        new ConcurrentSkipListMap<>(Map.of("a", 1)),
        new ConcurrentSkipListSet<>(List.of(1)),
        new CopyOnWriteArraySet<>(List.of(1)),
        EnumSet.noneOf(Shade.class),
        EnumSet.of(Shade.DARK),
        new EnumMap<>(Shade.class),
        new EnumMap<>(Map.of(Shade.DARK, 1)),
        Collections.emptyList(),
        Collections.emptySet(),
        Collections.emptyMap(),
        Collections.singletonList(null),
        Collections.singleton(1),
        Collections.singletonMap(1, 2),
        Collections.nCopies(3, "a"),
        Collections.emptySortedSet(),
        Collections.emptyNavigableMap(),
        Collections.unmodifiableList(new ArrayList<>(List.of(1))),
        Collections.unmodifiableList(List.of(1)),
        Collections.unmodifiableList(new LinkedList<>()),
        Collections.unmodifiableSet(EnumSet.of(Shade.LIGHT)),
        Collections.unmodifiableSortedMap(new TreeMap<>(Map.of(1, 2))),
        Collections.synchronizedList(new ArrayList<>(List.of(1))),
        Collections.synchronizedMap(new HashMap<>(Map.of(1, 2))),
        Collections.synchronizedMap(new HashMap<>(Map.of(1, 2))).keySet(),
        Collections.checkedList(new ArrayList<>(List.of("a")), String.class),
        new TreeMap<>(Map.of(1, 2, 3, 4)).headMap(2),
        new TreeMap<>(Map.of(1, 2)).descendingMap(),
        System.getProperties().clone());
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("equalValues")
  void comesBackEqualAndOfTheSameClass(Object value) {
    Object copy = copy(value);
    assertThat(copy.getClass()).isEqualTo(value.getClass());
    assertThat(copy.equals(value)).as("%s equals %s", copy, value).isTrue();
  }

  @SuppressWarnings({"UnnecessaryStringBuilder", "IdentityHashMapUsage"})
  static Stream<Object> printedValues() {
    LongAdder adder = new LongAdder();
    adder.add(4);
    Stack<Integer> stack = new Stack<>();
    stack.push(1);
    return Stream.of(
        new AtomicInteger(1),
        new AtomicLong(2),
        new AtomicBoolean(true),
        new AtomicReference<>("a"),
        new AtomicLongArray(new long[] {1}),
        new AtomicReferenceArray<>(new String[] {"a"}),
        adder,
        stack,
        new StringBuilder("\u0416a"),
        new StringBuffer("b"),
        Pattern.compile("a+"),
        new ArrayDeque<>(List.of(1, 2)),
        new PriorityQueue<>(List.of(3, 1, 2)),
        new ConcurrentLinkedQueue<>(List.of(1)),
        new LinkedBlockingQueue<>(List.of(1)),
        new ArrayBlockingQueue<>(4, true, List.of(1)),
        new PriorityBlockingQueue<>(List.of(2, 1)),
        new LinkedBlockingDeque<>(List.of(1)),
        new IdentityHashMap<>(Map.of("a", 1)),
        Collections.unmodifiableCollection(List.of(1)),
        new Throwable().getStackTrace()[2]);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("printedValues")
  void comesBackPrintingTheSame(Object value) {
    Object copy = copy(value);
    assertThat(copy.getClass()).isEqualTo(value.getClass());
    assertThat(copy.toString()).isEqualTo(value.toString());
  }

  @Test
  void arrays() {
    Object[] arrays = {
      new boolean[] {true, false},
      new byte[100_000],
      new char[] {'\ud83d'},
      new short[] {-1},
      new Random(1).ints(50_000).toArray(),
      new long[] {Long.MIN_VALUE},
      new float[] {Float.NaN},
      new double[0],
      new String[][] {{"a", null}, null},
      new Shade[] {Shade.DARK}
    };
    assertThat(Arrays.deepEquals(copy(arrays), arrays)).isTrue();
  }

  @Test
  void byteBufferKeepsItsPlaceAndModes() {
    ByteBuffer buffer = ByteBuffer.wrap(new byte[] {1, 2, 3, 4}).limit(3).position(1);
    ByteBuffer copy = copy(buffer.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN));
    assertThat(copy).isEqualTo(buffer);
    assertThat(copy.isReadOnly()).isTrue();
    assertThat(copy.order()).isEqualTo(ByteOrder.LITTLE_ENDIAN);
    assertThat(copy.clear().get(3)).isEqualTo((byte) 4);
  }

  @Test
  void viewsThatJavaRefusesBecomeCopies() {
    List<Integer> part = copy(new ArrayList<>(List.of(1, 2, 3)).subList(1, 2));
    part.add(9);
    assertThat(part).containsExactly(2, 9);
    Map<Integer, String> map = new LinkedHashMap<>(Map.of(1, "a"));
    assertThat(copy(map.keySet())).containsExactly(1);
    assertThat(copy(map.values())).containsExactly("a");
    assertThat(copy(map.entrySet())).containsExactly(Map.entry(1, "a"));
    assertThat(copy(new TreeMap<>(Map.of(1, 1, 2, 2)).descendingKeySet())).containsExactly(2, 1);
    assertThatThrownBy(() -> copy(List.of(1, 2).subList(0, 1)).add(3))
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void wrappersStayLiveViews() {
    List<String> list = new ArrayList<>();
    String[] array = {"a"};
    Set<Shade> shades = EnumSet.noneOf(Shade.class);
    record Views(Object before, Object backing, Object after) {}
    Views lists =
        copy(
            new Views(
                Collections.unmodifiableList(list), list, Collections.synchronizedList(list)));
    Views arrays = copy(new Views(Arrays.asList(array), array, null));
    Views sets =
        copy(
            new Views(
                Collections.unmodifiableSet(shades), shades, Collections.synchronizedSet(shades)));

    add(lists.backing, "new");
    ((String[]) arrays.backing)[0] = "new";
    add(sets.backing, Shade.DARK);

    assertThat(List.of(lists.before, lists.after, arrays.before)).containsOnly(List.of("new"));
    assertThat(List.of(sets.before, sets.after)).containsOnly(Set.of(Shade.DARK));
  }

  @SuppressWarnings("unchecked")
  private static void add(Object collection, Object element) {
    ((Collection<Object>) collection).add(element);
  }

  @Test
  void immutableCollectionUnderManyViewsIsWrittenOnce() {
    List<String> first = List.copyOf(Collections.nCopies(1000, "a"));
    List<String> second = List.copyOf(Collections.nCopies(1000, "b"));
    Map<Integer, Integer> numbers = new HashMap<>();
    for (int i = 0; i < 1000; i++) {
      numbers.put(i, i);
    }
    Map<Integer, Integer> map = Map.copyOf(numbers);
    List<Object> views = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      Collections.addAll(
          views,
          Collections.unmodifiableList(first),
          Collections.synchronizedList(second),
          Collections.unmodifiableMap(map),
          Collections.synchronizedMap(map));
    }
    assertThat(Copies.SERIALIZER.serialize(views).length).isLessThan(15_000);
    assertThat(copy(views).equals(views)).isTrue();
  }

  @Test
  void accessOrderSurvivesAndTheOriginalIsUntouched() {
    Map<String, Integer> map = new LinkedHashMap<>(4, 0.75f, true);
    map.put("a", 1);
    map.put("b", 2);
    Map<String, Integer> copy = copy(map);
    assertThat(copy.get("a")).isEqualTo(1);
    assertThat(copy.keySet()).containsExactly("b", "a");
    assertThat(map.keySet()).containsExactly("a", "b");
  }

  @Test
  void listsKeepTheirAttitudeToNull() {
    assertThat(copy(Stream.of(1, 2, 3).toList()).contains(null)).isFalse();
    assertThatThrownBy(() -> copy(List.of(1, 2, 3)).contains(null))
        .isInstanceOf(NullPointerException.class);
  }

  @Test
  void keySetViewAndEmptyEnumMapAcceptAdditions() {
    assertThat(copy(ConcurrentHashMap.<String>newKeySet()).add("a")).isTrue();
    Map<Shade, Integer> map = copy(new EnumMap<>(Shade.class));
    map.put(Shade.DARK, 1);
    assertThat(map).containsOnlyKeys(Shade.DARK);
  }

  @Test
  void comparatorOverASerializableLambdaStillSorts() {
    Comparator<String> byLength =
        Comparator.comparing(
            (java.util.function.Function<String, Integer> & Serializable) String::length);
    TreeMap<String, Integer> map = new TreeMap<>(byLength.reversed());
    map.put("aa", 1);
    TreeMap<String, Integer> copy = copy(map);
    copy.put("a", 2);
    copy.put("aaa", 3);
    assertThat(copy.keySet()).containsExactly("aaa", "aa", "a");
  }

  @Test
  void plainLambdaIsRefusedByPath() {
    record Index(TreeMap<String, Integer> names) {}
    Index index = new Index(new TreeMap<>(Comparator.comparing(String::length)));
    assertThatThrownBy(() -> copy(index))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("A lambda of dev.pannier.engine.JdkValuesTest is not serializable")
        .hasMessageContaining("(at Index.names.comparator");
  }

  @Test
  void longSharedStringIsWrittenOnce() {
    String text = "x".repeat(10_000);
    assertThat(Copies.SERIALIZER.serialize(List.of(text, text, text)).length).isLessThan(10_020);
  }
}
