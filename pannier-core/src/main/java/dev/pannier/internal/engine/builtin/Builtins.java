package dev.pannier.internal.engine.builtin;

import dev.pannier.UnavailableClassException;
import dev.pannier.internal.engine.graph.ClassResolver;
import dev.pannier.internal.engine.graph.TypeReader;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.hooks.ReplacedReader;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.guard.AllowList;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Chooses the codec of a JDK class by its exact name, so that a subclass never loses its state. */
public final class Builtins {
  private static final String ZONE_CLASS = "sun.util.calendar.ZoneInfo";
  private static final Map<String, Builtin> BY_CLASS_NAME = byClassName();

  private Builtins() {}

  /** Returns the built-in type that stores this class, or null if there is none. */
  public static @Nullable Builtin typeOf(Class<?> type) {
    if (Proxy.isProxyClass(type)) {
      return Builtin.PROXY;
    }
    if (type.isArray() ? !type.getComponentType().isPrimitive() : !Access.isJdk(type)) {
      return null;
    }
    Builtin named = BY_CLASS_NAME.get(type.getName());
    if (named != null) {
      return named;
    } else if (ZoneId.class.isAssignableFrom(type)) {
      return Builtin.ZONE_ID;
    } else if (Charset.class.isAssignableFrom(type)) {
      return Builtin.CHARSET;
    } else if (Path.class.isAssignableFrom(type)) {
      return Builtin.PATH;
    } else if (ByteBuffer.class.isAssignableFrom(type)) {
      return Builtin.BYTE_BUFFER;
    }
    return Serializable.class.isAssignableFrom(type) ? null : copyOfView(type);
  }

  /** A built-in type needs no pattern, but one may deny it or a superclass. */
  public static void checkNotDenied(Builtin type, AllowList allowList) {
    if (type == Builtin.TIME_ZONE) {
      allowList.checkNotDenied(ZONE_CLASS);
    }
    try {
      Class<?> named = Class.forName(type.className(), false, ClassLoader.getPlatformClassLoader());
      for (Class<?> c = named; c != null && c != Object.class; c = c.getSuperclass()) {
        allowList.checkNotDenied(c.getName());
      }
    } catch (ClassNotFoundException e) {
      throw UnavailableClassException.missing(type.className(), e);
    }
  }

  /** Returns whether some instances of a built-in class are left to the JDK's stream. */
  public static boolean mayUseJdkStream(Builtin type) {
    return switch (type) {
      case SYNCHRONIZED_LIST, SYNCHRONIZED_SET, SYNCHRONIZED_MAP -> true;
      default -> UsualForms.covers(type);
    };
  }

  public static TypeWriter writer(Builtin type, Class<?> of) {
    TypeWriter writer = ownWriter(type, of);
    return UsualForms.covers(type) ? new UsualForms(type, writer) : writer;
  }

  private static TypeWriter ownWriter(Builtin type, Class<?> of) {
    return switch (type) {
      case ARRAY_LIST ->
          of == ArrayList.class ? new ArrayListCodec.Writer() : new ListCodec.Writer(type);
      case SMALL_DECIMAL, BIG_DECIMAL -> NumberCodec.decimalWriter();
      case STACK_TRACE_ELEMENT -> StackFrameCodec.writer();
      case ATOMIC_REFERENCE -> WrapperCodec.writer(type);
      case CLASS -> TextCodec.classWriter();
      case SYNCHRONIZED_LIST, SYNCHRONIZED_SET, SYNCHRONIZED_MAP ->
          WrapperCodec.synchronizedWriter(type);
      default -> {
        TypeReader reader = reader(type);
        if (reader instanceof LeafCodec leaf) {
          yield leaf.writer();
        } else if (reader instanceof ListCodec) {
          yield new ListCodec.Writer(type);
        } else if (reader instanceof WrapperCodec) {
          yield WrapperCodec.writer(type);
        } else if (reader instanceof TupleCodec) {
          yield TupleCodec.writer(type);
        }
        boolean concurrent =
            Hashtable.class.isAssignableFrom(of)
                || of.getPackageName().equals("java.util.concurrent");
        yield new KeyedWriter(type, concurrent);
      }
    };
  }

  public static TypeReader reader(Builtin type, ClassResolver resolver) {
    return type == Builtin.CLASS ? TextCodec.classReader(resolver) : reader(type);
  }

  /** Returns the codec of a type whose shape is a leaf. */
  public static LeafCodec leaf(Builtin type) {
    return (LeafCodec) reader(type);
  }

  private static TypeReader reader(Builtin type) {
    return switch (type) {
      case ARRAY_LIST -> new ArrayListCodec();
      case LINKED_LIST,
          VECTOR,
          STACK,
          COPY_ON_WRITE_LIST,
          ARRAY_DEQUE,
          LIST_OF,
          LIST_OF_NULLABLE,
          EMPTY_LIST ->
          new ListCodec(type);
      case HASH_SET,
          LINKED_HASH_SET,
          TREE_SET,
          ENUM_SET,
          SET_OF,
          EMPTY_SET,
          IDENTITY_SET,
          PRIORITY_QUEUE,
          HASH_MAP,
          LINKED_HASH_MAP,
          ACCESS_ORDERED_MAP,
          TREE_MAP,
          CONCURRENT_HASH_MAP,
          ENUM_MAP,
          MAP_OF,
          EMPTY_MAP,
          SINGLETON_MAP,
          IDENTITY_HASH_MAP,
          HASHTABLE,
          PROPERTIES,
          SKIP_LIST_MAP ->
          new KeyedReader(type);
      case SINGLETON_LIST,
          SINGLETON_SET,
          OPTIONAL,
          ARRAYS_AS_LIST,
          UNMODIFIABLE_COLLECTION,
          UNMODIFIABLE_LIST,
          UNMODIFIABLE_SET,
          UNMODIFIABLE_MAP,
          SYNCHRONIZED_LIST,
          SYNCHRONIZED_SET,
          SYNCHRONIZED_MAP ->
          new WrapperCodec(type);
      case STACK_TRACE_ELEMENT -> new StackFrameCodec();
      case ATOMIC_REFERENCE -> new AtomicReferenceCodec();
      case ENTRY, IMMUTABLE_ENTRY, PROXY, CALENDAR -> new TupleCodec(type);
      case REPLACED -> new ReplacedReader();
      case BOOLEAN_ARRAY -> new PrimitiveArrayCodec(type, boolean.class);
      case BYTE_ARRAY -> new PrimitiveArrayCodec(type, byte.class);
      case CHAR_ARRAY -> new PrimitiveArrayCodec(type, char.class);
      case SHORT_ARRAY -> new PrimitiveArrayCodec(type, short.class);
      case INT_ARRAY -> new PrimitiveArrayCodec(type, int.class);
      case LONG_ARRAY -> new PrimitiveArrayCodec(type, long.class);
      case FLOAT_ARRAY -> new PrimitiveArrayCodec(type, float.class);
      case DOUBLE_ARRAY -> new PrimitiveArrayCodec(type, double.class);
      case BYTE_BUFFER -> new ByteBufferCodec();
      case DATE -> new DateCodec.Plain();
      case SQL_DATE, SQL_TIME, SQL_TIMESTAMP -> new DateCodec.Sql(type);
      case INSTANT,
          DURATION,
          LOCAL_DATE,
          LOCAL_TIME,
          LOCAL_DATE_TIME,
          OFFSET_DATE_TIME,
          ZONED_DATE_TIME,
          ZONE_ID,
          OFFSET_TIME,
          PERIOD,
          YEAR,
          YEAR_MONTH,
          MONTH_DAY ->
          new TimeCodec(type);
      case UUID,
          SMALL_DECIMAL,
          BIG_DECIMAL,
          BIG_INTEGER,
          ATOMIC_INTEGER,
          ATOMIC_LONG,
          ATOMIC_BOOLEAN,
          OPTIONAL_INT,
          OPTIONAL_LONG,
          OPTIONAL_DOUBLE,
          BIT_SET ->
          new NumberCodec(type);
      case LOCALE,
          CURRENCY,
          CLASS,
          STRING_BUILDER,
          STRING_BUFFER,
          CHARSET,
          PATH,
          URI,
          FILE,
          TIME_ZONE ->
          new TextCodec(type);
    };
  }

  /**
   * Returns the collection that holds a copy of a sublist, a map's keys, values or entries, or one
   * entry. The JDK gives no way to reach what such a view is of, and Java refuses to write it.
   */
  private static @Nullable Builtin copyOfView(Class<?> type) {
    String name = type.getName();
    if (!type.getPackageName().matches("java\\.util(\\.concurrent)?")
        || (type.getEnclosingClass() == null
            && !Map.Entry.class.isAssignableFrom(type)
            && !List.class.isAssignableFrom(type))) {
      return null;
    }
    boolean immutable = name.contains("Immutable") || name.contains("Unmodifiable");
    if (Map.Entry.class.isAssignableFrom(type)) {
      return immutable || name.endsWith("KeyValueHolder") ? Builtin.IMMUTABLE_ENTRY : Builtin.ENTRY;
    } else if (SortedSet.class.isAssignableFrom(type)) {
      return Builtin.TREE_SET;
    } else if (Set.class.isAssignableFrom(type)) {
      return name.equals("java.util.IdentityHashMap$KeySet")
          ? Builtin.IDENTITY_SET
          : Builtin.LINKED_HASH_SET;
    } else if (Collection.class.isAssignableFrom(type) && !Queue.class.isAssignableFrom(type)) {
      return immutable ? Builtin.LIST_OF_NULLABLE : Builtin.ARRAY_LIST;
    }
    return null;
  }

  private static Map<String, Builtin> byClassName() {
    Map<String, Builtin> types = new HashMap<>();
    for (Builtin type : Builtin.values()) {
      // Of two forms of one class, the first is the one whose writer chooses between them.
      types.putIfAbsent(type.className(), type);
    }
    types.remove(Builtin.REPLACED.className());
    String immutable = "java.util.ImmutableCollections$";
    types.put(immutable.concat("List12"), Builtin.LIST_OF);
    types.put(immutable.concat("ListN"), Builtin.LIST_OF);
    types.put(immutable.concat("Set12"), Builtin.SET_OF);
    types.put(immutable.concat("SetN"), Builtin.SET_OF);
    types.put(immutable.concat("Map1"), Builtin.MAP_OF);
    types.put(immutable.concat("MapN"), Builtin.MAP_OF);
    types.put("java.util.Collections$EmptyList", Builtin.EMPTY_LIST);
    types.put("java.util.Collections$EmptySet", Builtin.EMPTY_SET);
    types.put("java.util.Collections$EmptyMap", Builtin.EMPTY_MAP);
    types.put("java.util.Collections$SingletonList", Builtin.SINGLETON_LIST);
    types.put("java.util.Collections$SingletonSet", Builtin.SINGLETON_SET);
    types.put("java.util.Collections$SingletonMap", Builtin.SINGLETON_MAP);
    types.put("java.util.Collections$UnmodifiableCollection", Builtin.UNMODIFIABLE_COLLECTION);
    types.put("java.util.Collections$UnmodifiableList", Builtin.UNMODIFIABLE_LIST);
    types.put("java.util.Collections$UnmodifiableRandomAccessList", Builtin.UNMODIFIABLE_LIST);
    types.put("java.util.Collections$UnmodifiableSet", Builtin.UNMODIFIABLE_SET);
    types.put("java.util.Collections$UnmodifiableMap", Builtin.UNMODIFIABLE_MAP);
    types.put("java.util.Collections$SynchronizedList", Builtin.SYNCHRONIZED_LIST);
    types.put("java.util.Collections$SynchronizedRandomAccessList", Builtin.SYNCHRONIZED_LIST);
    types.put("java.util.Collections$SynchronizedSet", Builtin.SYNCHRONIZED_SET);
    types.put("java.util.Collections$SynchronizedMap", Builtin.SYNCHRONIZED_MAP);
    types.put("java.util.Arrays$ArrayList", Builtin.ARRAYS_AS_LIST);
    types.put("java.util.RegularEnumSet", Builtin.ENUM_SET);
    types.put("java.util.JumboEnumSet", Builtin.ENUM_SET);
    types.put(ZONE_CLASS, Builtin.TIME_ZONE);
    return types;
  }
}
