package dev.pannier.internal.guard;

import java.util.Map;

/**
 * The JDK types that are allowed without being asked for: values, collections and exceptions whose
 * reading touches no file, network or class loader. {@code docs/security.md} publishes this list.
 */
final class JdkTypes {
  private JdkTypes() {}

  /**
   * Top-level classes by package, each between spaces; a class brings its nested classes with it.
   * {@code *} stands for the whole package and {@code *Exception} for its exceptions and errors.
   */
  static final Map<String, String> BY_PACKAGE =
      Map.ofEntries(
          Map.entry(
              "java.lang",
              " *Exception AbstractStringBuilder AutoCloseable Boolean Byte CharSequence Character"
                  + " Class Cloneable Comparable Double Enum Float Integer Iterable Long Number"
                  + " Object Record Runnable Short StackTraceElement String StringBuffer"
                  + " StringBuilder Throwable Void "),
          Map.entry("java.lang.invoke", " SerializedLambda "),
          Map.entry("java.lang.reflect", " *Exception InvocationHandler Proxy "),
          Map.entry("java.io", " *Exception Closeable Externalizable File Serializable "),
          Map.entry("java.math", " BigDecimal BigInteger MathContext RoundingMode "),
          Map.entry(
              "java.net",
              " *Exception Inet4Address Inet6Address InetAddress InetSocketAddress SocketAddress"
                  + " URI "),
          Map.entry("java.nio", " *Exception Buffer ByteBuffer HeapByteBuffer HeapByteBufferR "),
          Map.entry("java.nio.channels", " *Exception "),
          Map.entry("java.nio.charset", " *Exception Charset "),
          Map.entry("java.nio.file", " *Exception Path "),
          Map.entry("java.security", " *Exception "),
          Map.entry("java.sql", " *Exception Date Time Timestamp "),
          Map.entry("java.text", " *Exception "),
          Map.entry("java.time", " * "),
          Map.entry("java.time.chrono", " * "),
          Map.entry("java.time.format", " *Exception FormatStyle TextStyle "),
          Map.entry("java.time.temporal", " * "),
          Map.entry("java.time.zone", " * "),
          Map.entry(
              "java.util",
              " *Exception AbstractCollection AbstractList AbstractMap AbstractQueue"
                  + " AbstractSequentialList AbstractSet ArrayDeque ArrayList Arrays BitSet"
                  + " Calendar CollSer Collection Collections Comparator Comparators Currency Date"
                  + " Deque Dictionary EnumMap EnumSet EventObject GregorianCalendar HashMap"
                  + " HashSet Hashtable IdentityHashMap ImmutableCollections"
                  + " JapaneseImperialCalendar JumboEnumSet KeyValueHolder LinkedHashMap"
                  + " LinkedHashSet LinkedList List Locale Map NavigableMap NavigableSet Optional"
                  + " OptionalDouble OptionalInt OptionalLong PriorityQueue Properties Queue Random"
                  + " RegularEnumSet ReverseOrderListView Set SimpleTimeZone SortedMap SortedSet"
                  + " Stack TimeZone TreeMap TreeSet UUID Vector "),
          Map.entry(
              "java.util.concurrent",
              " *Exception ArrayBlockingQueue BlockingDeque BlockingQueue Callable"
                  + " ConcurrentHashMap ConcurrentLinkedDeque ConcurrentLinkedQueue ConcurrentMap"
                  + " ConcurrentNavigableMap ConcurrentSkipListMap ConcurrentSkipListSet"
                  + " CopyOnWriteArrayList CopyOnWriteArraySet LinkedBlockingDeque"
                  + " LinkedBlockingQueue LinkedTransferQueue PriorityBlockingQueue"
                  + " SynchronousQueue TimeUnit "),
          Map.entry(
              "java.util.concurrent.atomic",
              " AtomicBoolean AtomicInteger AtomicIntegerArray AtomicLong AtomicLongArray"
                  + " AtomicReference AtomicReferenceArray DoubleAccumulator DoubleAdder"
                  + " LongAccumulator LongAdder Striped64 "),
          // The concurrent collections store their locks, unlocked.
          Map.entry(
              "java.util.concurrent.locks",
              " AbstractOwnableSynchronizer AbstractQueuedLongSynchronizer"
                  + " AbstractQueuedSynchronizer ReentrantLock ReentrantReadWriteLock "),
          Map.entry("java.util.function", " * "),
          Map.entry("java.util.regex", " *Exception Pattern "),
          Map.entry("java.util.zip", " *Exception "),
          Map.entry("javax.xml.datatype", " XMLGregorianCalendar "),
          Map.entry("javax.xml.namespace", " QName "),
          Map.entry("sun.util", " BuddhistCalendar "),
          Map.entry("sun.util.calendar", " ZoneInfo "),
          Map.entry(
              "com.sun.org.apache.xerces.internal.jaxp.datatype", " XMLGregorianCalendarImpl "),
          Map.entry(
              "org.apache.xerces.jaxp.datatype",
              " SerializedXMLGregorianCalendar XMLGregorianCalendarImpl "));

  static boolean contains(String className) {
    int dot = className.lastIndexOf('.');
    String listed = dot < 0 ? null : BY_PACKAGE.get(className.substring(0, dot));
    if (listed == null) {
      return false;
    }
    int nested = className.indexOf('$', dot);
    String topLevel = className.substring(dot + 1, nested < 0 ? className.length() : nested);
    return listed.equals(" * ")
        || listed.contains(" ".concat(topLevel).concat(" "))
        || (listed.startsWith(" *Exception ")
            && (topLevel.endsWith("Exception") || topLevel.endsWith("Error")));
  }
}
