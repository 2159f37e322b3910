package dev.pannier.conformance.samples;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.conformance.samples.Models.Suit;
import java.io.File;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.*;
import java.util.*;
import java.util.Stack;
import java.util.TimeZone;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One value for each part of the native format, by the name of its stored sample. */
public final class Samples {
  public static final ObjectSerializer SERIALIZER =
      Pannier.builder()
          .allow("dev.pannier.conformance.samples.*")
          .codec(Models.Coded.class, new Models.CodedCodec())
          .renamedClass(Models.Before.class.getName(), Models.After.class)
          .build();

  private final Map<String, Object> values = new LinkedHashMap<>();

  private Samples() {}

  public static Map<String, Object> all() {
    Samples samples = new Samples();
    samples.addScalars();
    samples.addCollections();
    samples.addMaps();
    samples.addWrappers();
    samples.addTimes();
    samples.addOtherValues();
    samples.addClasses();
    samples.addClosedJdkClasses();
    return samples.values;
  }

  /** Returns a value that reads as a changed class, and shares {@code inner} with a lost field. */
  public static Object ofChangedClass(Object inner) {
    Models.Before before = new Models.Before();
    before.removed = new Object[] {new Models.AllFields(), inner, before};
    before.shared = new Object[] {inner, before.removed};
    return before;
  }

  private void add(String name, Object value) {
    values.put(name, value);
  }

  private void addScalars() {
    add("boxes", new Object[] {null, false, true, (byte) -1, (short) -2, 'ж', 1.5f, -0.1});
    add(
        "integers",
        new Object[] {-3, 1 << 10, -1 << 20, 1 << 30, -4L, 1L << 20, -1L << 40, 1L << 60});
    add("strings", new Object[] {"", "é".repeat(63), "ж\ud83d", "é".repeat(64), "ж".repeat(64)});
    add("reference-16", sharedAfter(1 << 8));
    add("reference-32", sharedAfter(1 << 16));
    add("many-types", twice(Arrays.copyOf(Character.UnicodeScript.values(), 100)));
  }

  private static Object[] sharedAfter(int objects) {
    Object[] array = Stream.generate(() -> new int[0]).limit(objects + 2).toArray();
    array[objects + 1] = array[objects];
    return array;
  }

  private static Object[] twice(Object[] array) {
    return new Object[] {array, array.clone()};
  }

  private void addCollections() {
    List<String> letters = List.of("b", "c", "a");
    add("array-list", new ArrayList<>(letters));
    add("linked-list", new LinkedList<>(letters));
    add("vector", new Vector<>(letters));
    add("copy-on-write-list", new CopyOnWriteArrayList<>(letters));
    add("array-deque", new ArrayDeque<>(letters));
    add("list-of", letters);
    add("list-of-nullable", Stream.of("a", null).toList());
    add("hash-set", new HashSet<>(letters));
    add("linked-hash-set", new LinkedHashSet<>(letters));
    add("tree-set", filled(new TreeSet<>(Comparator.reverseOrder()), letters));
    add("enum-set", EnumSet.of(Suit.SPADES));
    add("empty-enum-set", EnumSet.noneOf(Suit.class));
    add("stack", filled(new Stack<>(), letters));
    add("set-of", Set.copyOf(letters));
    add("priority-queue", new PriorityQueue<>(letters));
    add("empty-list", Collections.emptyList());
    add("empty-set", Collections.emptySet());
    add("singleton-list", Collections.singletonList("a"));
    add("singleton-set", Collections.singleton("a"));
    add("identity-set", new IdentityHashMap<>(Map.of(Suit.HEARTS, 1)).keySet());
  }

  private static Object filled(Collection<String> collection, List<String> elements) {
    collection.addAll(elements);
    return collection;
  }

  private void addMaps() {
    Map<String, Integer> numbers = new TreeMap<>(Map.of("a", 1, "b", 2)).descendingMap();
    Map<String, Integer> byAccess = new LinkedHashMap<>(16, 0.75f, true);
    byAccess.putAll(numbers);
    add("hash-map", new HashMap<>(numbers));
    add("linked-hash-map", new LinkedHashMap<>(numbers));
    add("access-ordered-map", byAccess);
    add("tree-map", new TreeMap<>(numbers));
    add("concurrent-hash-map", new ConcurrentHashMap<>(numbers));
    add("skip-list-map", new ConcurrentSkipListMap<>(numbers));
    add("hashtable", new Hashtable<>(numbers));
    Properties properties = new Properties();
    properties.setProperty("a", "b");
    add("properties", properties);
    add("identity-hash-map", new IdentityHashMap<>(Map.of(Suit.HEARTS, 1)));
    add("enum-map", new EnumMap<>(Map.of(Suit.SPADES, 1)));
    add("map-of", Map.copyOf(numbers));
    add("empty-map", Collections.emptyMap());
    add("singleton-map", Collections.singletonMap("a", 1));
    add("entry", new HashMap<>(numbers).entrySet().iterator().next());
    add("immutable-entry", Map.entry("a", 1));
  }

  private void addWrappers() {
    List<String> list = new ArrayList<>(List.of("a"));
    Set<String> set = new HashSet<>(list);
    Map<String, Integer> map = new HashMap<>(Map.of("a", 1));
    add("optional", Optional.of(list));
    add("atomic-reference", new AtomicReference<>(list));
    add("arrays-as-list", Arrays.asList("a", "b"));
    add("unmodifiable-collection", Collections.unmodifiableCollection(list));
    add("unmodifiable-list", Collections.unmodifiableList(list));
    add("unmodifiable-set", Collections.unmodifiableSet(set));
    add("unmodifiable-map", Collections.unmodifiableMap(map));
    add("synchronized-list", Collections.synchronizedList(list));
    add("synchronized-set", Collections.synchronizedSet(set));
    add("synchronized-map", Collections.synchronizedMap(map));
  }

  private void addTimes() {
    ZonedDateTime repeatedHour =
        LocalDateTime.parse("2021-10-31T02:30:15.123456789")
            .atZone(ZoneId.of("Europe/Paris"))
            .withLaterOffsetAtOverlap();
    long millis = repeatedHour.toInstant().toEpochMilli();
    add("date", new Date(millis));
    add("sql-date", new java.sql.Date(millis));
    add("sql-time", new Time(millis));
    add("sql-timestamp", Timestamp.from(repeatedHour.toInstant()));
    add("instant", repeatedHour.toInstant());
    add("duration", Duration.ofSeconds(-5, 6));
    add("period", Period.of(1, -2, 3));
    add("local-date", repeatedHour.toLocalDate());
    add("local-time", repeatedHour.toLocalTime());
    add("local-date-time", repeatedHour.toLocalDateTime());
    add("offset-date-time", repeatedHour.toOffsetDateTime());
    add("offset-time", repeatedHour.toOffsetDateTime().toOffsetTime());
    add("zoned-date-time", repeatedHour);
    add("zone-id", repeatedHour.getZone());
    add("year", Year.from(repeatedHour));
    add("year-month", YearMonth.from(repeatedHour));
    add("month-day", MonthDay.from(repeatedHour));
  }

  private void addOtherValues() {
    add("boolean-array", new boolean[] {true, false});
    add("byte-array", new byte[] {1, -2});
    add("char-array", new char[] {'a', 'ж'});
    add("short-array", new short[] {1, -2});
    add("int-array", new int[] {1, -2});
    add("long-array", new long[] {1, -2});
    add("float-array", new float[] {1.5f, Float.NaN});
    add("double-array", new double[] {1.5, -0.0});
    add("uuid", new UUID(1, -2));
    add("small-decimal", new BigDecimal("1.500"));
    add("big-decimal", new BigDecimal("-12345678901234567890.1234567890"));
    add("big-integer", BigInteger.TEN.pow(30).negate());
    add("locale", Locale.CANADA_FRENCH);
    add("currency", Currency.getInstance("EUR"));
    add("class", String[].class);
    add("atomic-integer", new AtomicInteger(-1));
    add("atomic-long", new AtomicLong(-2));
    add("atomic-boolean", new AtomicBoolean(true));
    add("optional-int", OptionalInt.of(1));
    add("optional-long", OptionalLong.of(2));
    add("optional-double", OptionalDouble.of(0.5));
    add("bit-set", BitSet.valueOf(new long[] {5, 1}));
    add("string-builder", new StringBuilder("aж"));
    add("string-buffer", new StringBuffer("aж"));
    add("byte-buffer", ByteBuffer.allocate(6).order(ByteOrder.LITTLE_ENDIAN).putInt(1).limit(5));
    add("charset", StandardCharsets.UTF_16BE);
    add("path", Path.of("file.txt"));
    add("uri", URI.create("urn:a:b"));
    add("file", new File("file.txt"));
    add("time-zone", TimeZone.getTimeZone("Europe/Paris"));
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.FRANCE);
    calendar.setTimeInMillis(1_700_000_000_000L);
    add("calendar", calendar);
    add("stack-trace-element", frame());
  }

  private static StackTraceElement frame() {
    return new StackTraceElement("loader", "module", "1.0", "a.B", "c", "B.java", 12);
  }

  private void addClasses() {
    Models.Hooked hooked = new Models.Hooked();
    hooked.kept = 2;
    hooked.extra = hooked;
    Models.External external = new Models.External();
    external.content = external;
    Models.Member ann = new Models.Member("Ann");
    Models.Member bob = new Models.Member("Bob");
    ann.friends.add(bob);
    bob.friends.addAll(List.of(ann, bob));
    add("object", new Models.AllFields());
    add("record", new Models.Point(1, "a", new Models.Point(2, "b", null)));
    add("enum", new Suit[] {Suit.SPADES, Suit.HEARTS, Suit.SPADES});
    add("cycle-through-sets", ann);
    add("hooks", hooked);
    add("externalizable", external);
    add("replaced", new Models.Replaced("a"));
    add("codec", new Models.Coded(1, "a"));
    add("singleton", Models.Only$.MODULE$);
    add(
        "proxy",
        Proxy.newProxyInstance(
            Samples.class.getClassLoader(),
            new Class<?>[] {Supplier.class},
            new Models.Handler("a")));
  }

  private void addClosedJdkClasses() {
    Throwable failure = new Models.Failure(new IllegalStateException("cause"));
    failure.setStackTrace(new StackTraceElement[] {frame()});
    failure.getCause().setStackTrace(new StackTraceElement[0]);
    Models.OwnMap ownMap = new Models.OwnMap();
    ownMap.put("list", new ArrayList<>(List.of(1)));
    Properties properties = new Properties(new Properties());
    properties.setProperty("a", "b");
    Calendar calendar = new GregorianCalendar(new SimpleTimeZone(3_600_000, "Own"), Locale.FRANCE);
    calendar.setTimeInMillis(0);
    calendar.clear(Calendar.WEEK_OF_YEAR);
    List<String> letters = List.of("a", "b");
    failure.addSuppressed(failure.getCause());
    add("exception", failure);
    Throwable withClosedFields = new SQLException("reason", "state", 7);
    withClosedFields.setStackTrace(new StackTraceElement[0]);
    add("jdk-exception", withClosedFields);
    add("map-subclass", ownMap);
    add("list-subclass", filled(new Models.OwnList(), letters));
    Models.OwnMap withNullKey = new Models.OwnMap();
    withNullKey.put(null, letters);
    add("jdk-subclass", withNullKey);
    add("jdk-properties", properties);
    add("jdk-calendar", calendar);

    add("jdk-pattern", Pattern.compile("a+b"));

    add("jdk-copies", Collections.nCopies(3, "a"));
    add("jdk-checked-list", Collections.checkedList(new ArrayList<>(letters), String.class));
    add("jdk-sub-map", new TreeMap<>(Map.of("a", 1, "b", 2)).headMap("b"));
    add("jdk-blocking-queue", new ArrayBlockingQueue<>(3, true, letters));
    add("jdk-blocking-deque", new LinkedBlockingDeque<>(letters));
    add("jdk-priority-blocking-queue", new PriorityBlockingQueue<>(letters));
    add("jdk-concurrent-set", filled(ConcurrentHashMap.newKeySet(), letters));
    add("jdk-skip-list-set", new ConcurrentSkipListSet<>(letters));
  }
}
