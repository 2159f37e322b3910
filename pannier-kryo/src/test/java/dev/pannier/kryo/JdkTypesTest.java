package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.KRYO;
import static dev.pannier.kryo.Fixtures.assertRefused;
import static dev.pannier.kryo.Fixtures.copy;
import static dev.pannier.kryo.Fixtures.listOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.kryo.Fixtures.Box;
import dev.pannier.kryo.Fixtures.Colour;
import dev.pannier.kryo.Fixtures.Declined;
import dev.pannier.kryo.Fixtures.Point;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JdkTypesTest {

  static Stream<Object> equalValues() throws Exception {
    ZonedDateTime repeatedHour =
        ZonedDateTime.of(2024, 10, 27, 2, 30, 0, 0, ZoneId.of("Europe/Paris"))
            .withLaterOffsetAtOverlap();
    java.sql.Timestamp timestamp = new java.sql.Timestamp(-1_234_567L);
    timestamp.setNanos(123_456_789);
    GregorianCalendar calendar =
        new GregorianCalendar(TimeZone.getTimeZone("Asia/Tokyo"), Locale.FRANCE);
    calendar.setTimeInMillis(1_700_000_000_000L);
    return Stream.of(
        "",
        "a",
        "nul\0",
        "cut \ud83d",
        "\ude00 first",
        "ж".repeat(90_000),
        "x".repeat(70_000),
        true,
        (byte) -1,
        'é',
        (short) -2,
        Integer.MIN_VALUE,
        Long.MAX_VALUE,
        -0f,
        Double.NaN,
        new UUID(1, -2),
        new BigDecimal("1.500"),
        new BigDecimal("-1e-400"),
        BigInteger.TEN.pow(90),
        MathContext.DECIMAL64,
        RoundingMode.UP,
        Colour.GREEN,
        Locale.CANADA_FRENCH,
        Locale.ROOT,
        Locale.forLanguageTag("sr-Latn-RS-u-nu-arab"),
        new Locale("ja", "JP", "JP"),
        new Locale("no", "NO", "NY"),
        new Locale("é", "x y", "?"),
        Currency.getInstance("CHF"),
        URI.create("urn:a:b#c"),
        BitSet.valueOf(new long[] {5, 0, 9}),
        new File("a/b"),
        Path.of("a", "b"),
        StandardCharsets.UTF_16LE,
        InetAddress.getByAddress("host", new byte[] {10, 0, 0, 1}),
        InetAddress.getByAddress(new byte[16]),
        InetSocketAddress.createUnresolved("host", 80),
        new InetSocketAddress(InetAddress.getByAddress(new byte[4]), 80),
        new Date(-5),
        timestamp,
        new java.sql.Date(86_400_000),
        new java.sql.Time(5_000),
        calendar,
        TimeZone.getTimeZone("America/Lima"),
        new SimpleTimeZone(3_600_000, "Own"),
        repeatedHour,
        repeatedHour.toOffsetDateTime(),
        repeatedHour.toInstant(),
        repeatedHour.getZone(),
        repeatedHour.getOffset(),
        Instant.MIN,
        LocalDate.MIN,
        LocalTime.MAX,
        LocalDateTime.MAX,
        OffsetTime.MIN,
        Duration.ofNanos(-1),
        Period.of(-1, 2, -3),
        Year.of(-4),
        YearMonth.of(2020, 2),
        MonthDay.of(2, 29),
        DayOfWeek.MONDAY,
        java.time.chrono.JapaneseDate.of(2020, 1, 2),
        javax.xml.datatype.DatatypeFactory.newDefaultInstance()
            .newXMLGregorianCalendar("2024-02-29+05:30"),
        Optional.empty(),
        Optional.of("a"),
        OptionalInt.of(1),
        OptionalLong.empty(),
        OptionalDouble.of(2),
        new StackTraceElement("a.B", "c", "B.java", 4),
        new Throwable().getStackTrace()[0],
        new AbstractMap.SimpleEntry<>("a", null),
        new AbstractMap.SimpleImmutableEntry<>("a", 1),
        Map.entry(1, 2),
        String.class,
        int.class,
        void.class,
        int[][].class,
        Point[].class,
        new Point(1, null),
        List.of(),
        List.of(1),
        List.of(1, 2, 3),
        Set.of(),
        Set.of(1),
        Set.of(1, 2, 3),
        Map.of(),
        Map.of(1, 2),
        Map.of("cut \ud83d", 2, 3, 4),
        Stream.of(1, null).toList(),
        Arrays.asList("a", null),
        Collections.nCopies(1_000_000, "a"),
        Collections.emptyList(),
        Collections.emptySet(),
        Collections.emptyMap(),
        Collections.emptySortedSet(),
        Collections.emptyNavigableMap(),
        Collections.singleton(null),
        Collections.singletonList(1),
        Collections.singletonMap(1, null),
        listOf(1, null),
        new LinkedList<>(List.of(1)),
        new Vector<>(List.of(1)),
        new CopyOnWriteArrayList<>(List.of(1)),
        new HashSet<>(listOf(1, null)),
        new LinkedHashSet<>(List.of(2, 1)),
        new TreeSet<>(Set.of(1)),
        new CopyOnWriteArraySet<>(Set.of(1)),
        new ConcurrentSkipListSet<>(Set.of(1)),
        new HashMap<>(Map.of(1, 2)),
        new TreeMap<>(Map.of(1, 2)),
        new Hashtable<>(Map.of(1, 2)),
        new ConcurrentHashMap<>(Map.of(1, 2)),
        new ConcurrentSkipListMap<>(Map.of(1, 2)),
        new TreeMap<>(Map.of(1, 2, 3, 4)).headMap(2),
        new Properties(),
        EnumSet.noneOf(Colour.class),
        EnumSet.of(Colour.GREEN),
        EnumSet.allOf(Character.UnicodeScript.class),
        new EnumMap<>(Map.of(Colour.GREEN, 1)),
        Collections.unmodifiableList(listOf(1)),
        Collections.unmodifiableList(new LinkedList<>()),
        Collections.unmodifiableList(List.of(1, 2, 3)),
        Collections.unmodifiableSet(EnumSet.of(Colour.RED)),
        Collections.unmodifiableMap(Map.of(1, Instant.EPOCH)),
        Collections.unmodifiableSortedSet(new TreeSet<>(Set.of(1))),
        Collections.unmodifiableList(Collections.synchronizedList(listOf(1))),
        Collections.synchronizedList(listOf(new Point(1, "a"))),
        Collections.synchronizedMap(new HashMap<>(Map.of(1, 2))),
        Collections.checkedList(new ArrayList<>(List.of("a")), String.class),
        Collections.newSetFromMap(new HashMap<>()),
        String.CASE_INSENSITIVE_ORDER,
        Comparator.naturalOrder(),
        Comparator.reverseOrder());
  }

  @Test
  void valuesComeBackEqualAndOfTheSameClass() throws Exception {
    for (Object value : equalValues().toList()) {
      assertThat(copy(value)).isEqualTo(value).hasSameClassAs(value);
    }
  }

  @SuppressWarnings("UnnecessaryStringBuilder")
  static Stream<Object> valuesWithoutEquals() {
    LongAdder adder = new LongAdder();
    adder.add(5);
    return Stream.of(
        new AtomicBoolean(true),
        new AtomicInteger(1),
        new AtomicLong(2),
        new AtomicReference<>("a"),
        new AtomicIntegerArray(new int[] {1}),
        new AtomicLongArray(new long[] {1}),
        new AtomicReferenceArray<>(new String[] {"a"}),
        adder,
        new DoubleAdder(),
        new StringBuilder("a"),
        new StringBuffer(),
        Pattern.compile("a+"),
        new ArrayDeque<>(List.of(1, 2)),
        new ConcurrentLinkedQueue<>(List.of(1)),
        new PriorityQueue<>(List.of(3, 1, 2)),
        new PriorityBlockingQueue<>(List.of(3, 1)),
        Collections.unmodifiableCollection(listOf(1)),
        Collections.asLifoQueue(new ArrayDeque<>(List.of(1))));
  }

  @Test
  void valuesWithoutEqualsPrintTheSame() {
    assertThat(valuesWithoutEquals().toList())
        .allSatisfy(
            value -> assertThat(copy(value)).hasSameClassAs(value).hasToString(value.toString()));
  }

  @Test
  void arraysKeepTheirTypes() {
    Object[] arrays = {
      new boolean[] {true},
      new byte[200_000],
      new char[] {'\ud83d'},
      new short[] {-1},
      new int[] {Integer.MIN_VALUE},
      new long[] {-1},
      new float[] {1},
      new double[20_000],
      new String[] {null, "a"},
      new int[][] {{1}, null},
      new Number[] {1, 2L},
      new Colour[] {Colour.GREEN}
    };
    Object[] copy = copy(arrays);
    assertThat(Arrays.deepEquals(copy, arrays)).isTrue();
    assertThat(copy[10]).isExactlyInstanceOf(Number[].class);
    assertThat((Object) copy(null)).isNull();
  }

  @Test
  void wrappersKeepTheirRulesAndStayLive() {
    List<Object> backing = listOf("a");
    String[] array = {"a"};
    List<Object> copy =
        copy(
            listOf(
                Collections.unmodifiableList(backing),
                backing,
                Arrays.asList(array),
                array,
                Collections.synchronizedList(backing)));

    ((List<?>) copy.get(1)).clear();
    ((String[]) copy.get(3))[0] = "b";

    assertThat(copy.get(0)).isEqualTo(List.of());
    assertThat(copy.get(4)).isEqualTo(List.of());
    assertThat(copy.get(2)).isEqualTo(List.of("b"));
    assertThatThrownBy(((List<?>) copy.get(0))::clear)
        .isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(((List<?>) copy.get(2))::clear)
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  @SuppressWarnings("unchecked")
  void checkedListStillChecks() {
    List<Object> copy =
        (List<Object>) (List<?>) copy(Collections.checkedList(new ArrayList<>(), String.class));
    assertThatThrownBy(() -> copy.add(1)).isInstanceOf(ClassCastException.class);
  }

  @Test
  void viewThatWouldComeApartFromItsBackingSetIsRefused() {
    Set<Colour> backing = EnumSet.of(Colour.RED);
    assertRefused(listOf(backing, Collections.unmodifiableSet(backing)), "held both directly");
    assertThat(copy(listOf(EnumSet.of(Colour.RED), Collections.unmodifiableSet(backing))))
        .containsExactly(backing, backing);
  }

  @Test
  void immutableListsKeepTheirStanceOnNull() {
    assertThat(copy(Stream.of(1, 2, 3).toList()).contains(null)).isFalse();
    List<Integer> strict = copy(List.of(1, 2, 3));
    assertThatThrownBy(() -> strict.contains(null)).isInstanceOf(NullPointerException.class);
  }

  @Test
  void viewsComeBackAsWorkingCollections() {
    List<Object> subList = copy(listOf(1, 2, 3).subList(1, 2));
    subList.add(4);
    assertThat(subList).containsExactly(2, 4);
    assertThat(copy(List.of(1, 2, 3).subList(1, 2))).containsExactly(2).isUnmodifiable();
    assertThat(copy(new HashMap<>(Map.of(1, 2)).keySet())).containsExactly(1);
    assertThat(copy(new HashMap<>(Map.of(1, 2)).values())).containsExactly(2);
    assertThat(copy(new TreeMap<>(Map.of(1, 2, 3, 4)).descendingKeySet())).containsExactly(3, 1);
    assertThat(copy(Map.of(1, 2, 3, 4).keySet())).containsOnly(1, 3);
    assertThat(copy(Map.of(1, 2, 3, 4).values())).containsOnly(2, 4);
    Set<String> concurrent = copy(ConcurrentHashMap.newKeySet());
    assertThat(concurrent.add("a")).isTrue();
  }

  @Test
  void emptyEnumMapAcceptsAConstantWithABody() {
    Map<Colour, Integer> copy = copy(new EnumMap<>(Colour.class));
    copy.put(Colour.GREEN, 1);
    assertThat(copy).containsOnlyKeys(Colour.GREEN);
  }

  @Test
  void accessOrderAndCapacitySurvive() {
    Map<String, Integer> recent = new LinkedHashMap<>(16, 0.75f, true);
    recent.put("a", 1);
    recent.put("b", 2);
    Map<String, Integer> copy = copy(recent);
    assertThat(copy.get("a")).isEqualTo(1);
    assertThat(copy.keySet()).containsExactly("b", "a");
    assertThat(recent.keySet()).containsExactly("a", "b");
    assertThat(copy(new LinkedBlockingQueue<>(3)).remainingCapacity()).isEqualTo(3);
  }

  @Test
  void comparatorsKeepSorting() {
    Function<String, Integer> length = (Function<String, Integer> & Serializable) String::length;
    TreeMap<String, Integer> copy = copy(new TreeMap<>(Comparator.comparing(length).reversed()));
    copy.put("z", 1);
    copy.put("aaa", 3);
    assertThat(copy.keySet()).containsExactly("aaa", "z");
    assertThat(copy(new TreeSet<>(Comparator.nullsFirst(Comparator.comparing(length)))).add(null))
        .isTrue();
  }

  @Test
  void lambdaThatIsNotSerializableIsRefusedByPath() {
    Box box = new Box(listOf(1, new TreeSet<String>(Comparator.comparing(String::length))));
    assertThatThrownBy(() -> KRYO.serialize(box))
        .hasMessage(
            "A lambda in dev.pannier.kryo.JdkTypesTest is not serializable, in this format or the native format. Cast it to an"
                + " intersection with Serializable, or make its field transient (at Box.value[1][0][0])");
  }

  @Test
  void serializableLambdaKeepsWhatItCaptured() {
    Box captured = new Box("a");
    Supplier<Object> lambda = (Supplier<Object> & Serializable) () -> captured.value;
    assertThat(KRYO.deserialize(KRYO.serialize(lambda), Supplier.class).get()).isEqualTo("a");
  }

  @Test
  void exceptionKeepsEverything() {
    Box shared = new Box(Instant.EPOCH);
    Declined thrown =
        new Declined(
            "no", shared, new IOException("io", new java.sql.SQLException("db", "08S01", 7)));
    thrown.addSuppressed(new Declined(null, List.of(Instant.EPOCH), null));

    List<Object> copy = copy(listOf(thrown, shared));

    Declined declined = (Declined) copy.get(0);
    assertThat(declined.detail).isSameAs(copy.get(1));
    assertThat(printed(declined)).isEqualTo(printed(thrown));
    assertThat(((java.sql.SQLException) declined.getCause().getCause()).getErrorCode())
        .isEqualTo(7);
    assertThat(((Declined) declined.getSuppressed()[0]).detail).isEqualTo(List.of(Instant.EPOCH));
    assertThat(copy(new Exception()).initCause(thrown)).hasCause(thrown);
  }

  @Test
  void exceptionMayHoldAnArrayLongerThanItsOwnBytes() {
    assertThat((long[]) copy(new Declined("", new long[500_000], null)).detail).hasSize(500_000);
  }

  private static String printed(Throwable thrown) {
    java.io.StringWriter text = new java.io.StringWriter();
    thrown.printStackTrace(new java.io.PrintWriter(text));
    return text.toString();
  }

  @Test
  void statefulValuesCarryOn() {
    Random random = new Random(1);
    random.nextGaussian();
    Random copy = copy(random);
    assertThat(copy.nextGaussian()).isEqualTo(random.nextGaussian());
    assertThat(copy.nextLong()).isEqualTo(random.nextLong());
    assertThat(copy(Pattern.compile("a(?-i)b", Pattern.CASE_INSENSITIVE)).matcher("Ab").matches())
        .isTrue();
  }

  @Test
  void byteBufferKeepsItsIndexesAndFlags() {
    ByteBuffer direct = ByteBuffer.allocateDirect(8).putLong(0x0102030405060708L);
    ByteBuffer copy =
        copy(
            direct
                .position(1)
                .mark()
                .position(2)
                .limit(6)
                .asReadOnlyBuffer()
                .order(ByteOrder.LITTLE_ENDIAN));
    assertThat(copy.getShort()).isEqualTo((short) 0x0403);
    assertThat(List.of(copy.reset().position(), copy.limit(), copy.capacity()))
        .containsExactly(1, 6, 8);
    assertThat(copy.isDirect() && copy.isReadOnly()).isTrue();
    assertThat(copy(ByteBuffer.wrap(new byte[] {1, 2, 3}).slice(1, 1)).array()).containsExactly(2);
  }

  @Test
  void hiddenStateIsRefused() {
    Properties defaults = new Properties();
    defaults.put("a", "b");
    Properties shadowing = new Properties(defaults);
    shadowing.put("a", "c");
    assertRefused(shadowing, "defaults");
    IdentityHashMap<Object, Object> byIdentity = new IdentityHashMap<>();
    byIdentity.put(1000, 1);
    assertRefused(byIdentity, "boxed keys");
    assertRefused(new ArrayBlockingQueue<>(1, true), "does not show all of its state");
    assertRefused(new HashMap<>().entrySet(), "does not show all of its state");
  }
}
