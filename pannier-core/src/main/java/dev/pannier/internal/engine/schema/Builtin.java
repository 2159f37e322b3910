package dev.pannier.internal.engine.schema;

import dev.pannier.internal.engine.bytes.ByteWriter;
import java.util.List;

/**
 * The types that every reader knows, and how each is laid out.
 *
 * <p>A constant's position is its number on the wire: add new ones at the end, and never remove
 * one.
 */
public enum Builtin implements StoredType {
  ARRAY_LIST("java.util.ArrayList", Shape.SEQUENCE, 0),
  LINKED_LIST("java.util.LinkedList", Shape.SEQUENCE, 0),
  VECTOR("java.util.Vector", Shape.SEQUENCE, 0),
  COPY_ON_WRITE_LIST("java.util.concurrent.CopyOnWriteArrayList", Shape.SEQUENCE, 0),
  ARRAY_DEQUE("java.util.ArrayDeque", Shape.SEQUENCE, 0),
  LIST_OF("java.util.List", Shape.SEQUENCE, 0),
  LIST_OF_NULLABLE("java.util.List", Shape.SEQUENCE, 0),
  HASH_SET("java.util.HashSet", Shape.SEQUENCE, 0),
  LINKED_HASH_SET("java.util.LinkedHashSet", Shape.SEQUENCE, 0),
  TREE_SET("java.util.TreeSet", Shape.SEQUENCE, 1),
  ENUM_SET("java.util.EnumSet", Shape.SEQUENCE, 1),
  SET_OF("java.util.Set", Shape.SEQUENCE, 0),
  HASH_MAP("java.util.HashMap", Shape.MAP, 0),
  LINKED_HASH_MAP("java.util.LinkedHashMap", Shape.MAP, 0),
  TREE_MAP("java.util.TreeMap", Shape.MAP, 1),
  CONCURRENT_HASH_MAP("java.util.concurrent.ConcurrentHashMap", Shape.MAP, 0),
  ENUM_MAP("java.util.EnumMap", Shape.MAP, 1),
  MAP_OF("java.util.Map", Shape.MAP, 0),
  EMPTY_LIST("java.util.List", Shape.SEQUENCE, 0),
  EMPTY_SET("java.util.Set", Shape.SEQUENCE, 0),
  EMPTY_MAP("java.util.Map", Shape.MAP, 0),
  SINGLETON_LIST("java.util.List", Shape.TUPLE, 1),
  SINGLETON_SET("java.util.Set", Shape.TUPLE, 1),
  SINGLETON_MAP("java.util.Map", Shape.MAP, 0),
  OPTIONAL("java.util.Optional", Shape.WRAPPER, 1),
  ARRAYS_AS_LIST("java.util.List", Shape.WRAPPER, 1),
  UNMODIFIABLE_COLLECTION("java.util.Collection", Shape.WRAPPER, 1),
  UNMODIFIABLE_LIST("java.util.List", Shape.WRAPPER, 1),
  UNMODIFIABLE_SET("java.util.Set", Shape.WRAPPER, 1),
  UNMODIFIABLE_MAP("java.util.Map", Shape.WRAPPER, 1),
  SYNCHRONIZED_LIST("java.util.List", Shape.WRAPPER, 1),
  SYNCHRONIZED_SET("java.util.Set", Shape.WRAPPER, 1),
  SYNCHRONIZED_MAP("java.util.Map", Shape.WRAPPER, 1),
  REPLACED("java.lang.Object", Shape.WRAPPER, 1),
  STACK_TRACE_ELEMENT("java.lang.StackTraceElement", Shape.TUPLE, 8),
  BOOLEAN_ARRAY("[Z", 0, 1, true),
  BYTE_ARRAY("[B", 0, 1, true),
  CHAR_ARRAY("[C", 0, 2, true),
  SHORT_ARRAY("[S", 0, 2, true),
  INT_ARRAY("[I", 0, 4, true),
  LONG_ARRAY("[J", 0, 8, true),
  FLOAT_ARRAY("[F", 0, 4, true),
  DOUBLE_ARRAY("[D", 0, 8, true),
  DATE("java.util.Date", 8, 0, true),
  SQL_DATE("java.sql.Date", 8, 0, true),
  SQL_TIME("java.sql.Time", 8, 0, true),
  SQL_TIMESTAMP("java.sql.Timestamp", 12, 0, true),
  INSTANT("java.time.Instant", 12, 0, false),
  DURATION("java.time.Duration", 12, 0, false),
  LOCAL_DATE("java.time.LocalDate", 6, 0, false),
  LOCAL_TIME("java.time.LocalTime", 7, 0, false),
  LOCAL_DATE_TIME("java.time.LocalDateTime", 13, 0, false),
  OFFSET_DATE_TIME("java.time.OffsetDateTime", 17, 0, false),
  ZONED_DATE_TIME("java.time.ZonedDateTime", 17, 1, false),
  ZONE_ID("java.time.ZoneId", 0, 1, false),
  UUID("java.util.UUID", 16, 0, false),
  SMALL_DECIMAL("java.math.BigDecimal", 9, 0, false),
  BIG_DECIMAL("java.math.BigDecimal", 4, 1, true),
  BIG_INTEGER("java.math.BigInteger", 0, 1, true),
  LOCALE("java.util.Locale", 0, 1, false),
  CURRENCY("java.util.Currency", 0, 1, false),
  CLASS("java.lang.Class", 0, 1, false),
  ATOMIC_INTEGER("java.util.concurrent.atomic.AtomicInteger", 4, 0, true),
  ATOMIC_LONG("java.util.concurrent.atomic.AtomicLong", 8, 0, true),

  // From here on, a type takes two bytes to name.
  ATOMIC_BOOLEAN("java.util.concurrent.atomic.AtomicBoolean", 1, 0, true),
  OFFSET_TIME("java.time.OffsetTime", 11, 0, false),
  PERIOD("java.time.Period", 12, 0, false),
  YEAR("java.time.Year", 4, 0, false),
  YEAR_MONTH("java.time.YearMonth", 5, 0, false),
  MONTH_DAY("java.time.MonthDay", 2, 0, false),
  OPTIONAL_INT("java.util.OptionalInt", 5, 0, false),
  OPTIONAL_LONG("java.util.OptionalLong", 9, 0, false),
  OPTIONAL_DOUBLE("java.util.OptionalDouble", 9, 0, false),
  BIT_SET("java.util.BitSet", 0, 8, true),
  STRING_BUILDER("java.lang.StringBuilder", 0, 2, true),
  STRING_BUFFER("java.lang.StringBuffer", 0, 2, true),
  BYTE_BUFFER("java.nio.ByteBuffer", 9, 1, true),
  CHARSET("java.nio.charset.Charset", 0, 1, false),
  PATH("java.nio.file.Path", 0, 1, true),
  ACCESS_ORDERED_MAP("java.util.LinkedHashMap", Shape.MAP, 0),
  IDENTITY_HASH_MAP("java.util.IdentityHashMap", Shape.MAP, 0),
  HASHTABLE("java.util.Hashtable", Shape.MAP, 0),
  SKIP_LIST_MAP("java.util.concurrent.ConcurrentSkipListMap", Shape.MAP, 1),
  PRIORITY_QUEUE("java.util.PriorityQueue", Shape.SEQUENCE, 1),
  IDENTITY_SET("java.util.Set", Shape.SEQUENCE, 0),
  ENTRY("java.util.Map$Entry", Shape.TUPLE, 2),
  IMMUTABLE_ENTRY("java.util.Map$Entry", Shape.TUPLE, 2),
  PROXY("java.lang.reflect.Proxy", Shape.TUPLE, 2),
  URI("java.net.URI", 0, 1, true),
  FILE("java.io.File", 1, 1, true),
  TIME_ZONE("java.util.TimeZone", 0, 1, true),
  CALENDAR("java.util.GregorianCalendar", Shape.TUPLE, 6),
  ATOMIC_REFERENCE("java.util.concurrent.atomic.AtomicReference", Shape.TUPLE, 1),
  STACK("java.util.Stack", Shape.SEQUENCE, 0),
  PROPERTIES("java.util.Properties", Shape.MAP, 0);

  /** How the bytes after the tag are laid out. */
  public enum Shape {
    /** Some fixed bytes; then, if elements have a width, a count and the elements. */
    LEAF,
    /** Some leading values, a count, and that many values. */
    SEQUENCE,
    /** Some leading values, a count, and that many pairs of a key and a value. */
    MAP,
    /** A fixed number of values. */
    TUPLE,
    /** One value, which holds the content. */
    WRAPPER
  }

  private static final Builtin[] BY_NUMBER = values();

  private final String className;
  private final Shape shape;
  private final int leading;
  private final int elementWidth;
  private final boolean takesId;

  Builtin(String className, Shape shape, int leadingValues) {
    this(className, shape, leadingValues, 0, true);
  }

  Builtin(String className, int fixedBytes, int elementWidth, boolean takesId) {
    this(className, Shape.LEAF, fixedBytes, elementWidth, takesId);
  }

  Builtin(String className, Shape shape, int leading, int elementWidth, boolean takesId) {
    this.className = className;
    this.shape = shape;
    this.leading = leading;
    this.elementWidth = elementWidth;
    this.takesId = takesId;
  }

  public static int count() {
    return BY_NUMBER.length;
  }

  public static Builtin numbered(int number) {
    if (number >= BY_NUMBER.length) {
      throw Scalars.unknownTag();
    }
    return BY_NUMBER[number];
  }

  @SuppressWarnings("EnumOrdinal") // The order of the constants is part of the format.
  public int number() {
    return ordinal();
  }

  /** Returns a bit that few common types share. */
  public long bit() {
    return 1L << (number() % Integer.SIZE);
  }

  /** Returns the tag, for one of the types that have their own. */
  public int tag() {
    return Tags.FIRST_BUILTIN + number();
  }

  public void writeTag(ByteWriter out) {
    int number = number();
    if (number < Tags.TAGGED_BUILTINS) {
      out.writeByte(tag());
    } else {
      out.writeShort(Tags.BUILTIN | number << 8);
    }
  }

  /** Returns the class of the values, or where that is not public, the nearest public type. */
  @Override
  public String className() {
    return className;
  }

  public Shape shape() {
    return shape;
  }

  /** Returns how many bytes (in a leaf) or values (otherwise) come before any count. */
  public int leading() {
    return leading;
  }

  /** Returns the names of the leading values, where they are not elements. */
  public List<String> partNames() {
    return switch (this) {
      case ENTRY, IMMUTABLE_ENTRY -> List.of("key", "value");
      case ATOMIC_REFERENCE -> List.of("value");
      case PROXY -> List.of("interfaces", "handler");
      case TREE_SET, TREE_MAP, SKIP_LIST_MAP, PRIORITY_QUEUE -> List.of("comparator");
      case ENUM_SET, ENUM_MAP -> List.of("enum");
      case CALENDAR ->
          List.of(
              "zone",
              "time",
              "gregorianChange",
              "lenient",
              "firstDayOfWeek",
              "minimalDaysInFirstWeek");
      case STACK_TRACE_ELEMENT ->
          List.of(
              "classLoaderName",
              "moduleName",
              "moduleVersion",
              "className",
              "methodName",
              "fileName",
              "lineNumber",
              "format");
      default -> List.of();
    };
  }

  public int elementWidth() {
    return elementWidth;
  }

  @Override
  public boolean takesId() {
    return takesId;
  }
}
