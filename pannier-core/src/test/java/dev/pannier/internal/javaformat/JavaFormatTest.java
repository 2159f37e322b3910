package dev.pannier.internal.javaformat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.DamagedDataException;
import dev.pannier.IncompatibleClassException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.ReadListener;
import dev.pannier.SerializationException;
import dev.pannier.UnavailableClassException;
import java.io.ByteArrayInputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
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
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class JavaFormatTest {
  private final ObjectSerializer serializer = Streams.builder().build();

  static List<Object> ordinaryValues() {
    Properties properties = new Properties();
    properties.put("a", "b");
    ZonedDateTime time = ZonedDateTime.of(2020, 10, 25, 2, 30, 0, 0, ZoneId.of("Europe/Paris"));
    return new ArrayList<>(
        Arrays.asList(
            null,
            "text",
            7,
            DayOfWeek.MONDAY,
            String.class,
            int[][].class,
            new BigDecimal("1.500"),
            new UUID(1, 2),
            Locale.FRANCE,
            time,
            GregorianCalendar.from(time),
            BitSet.valueOf(new long[] {5}),
            new Point(1, "p"),
            new External(3),
            List.of(1, 2, 3),
            Set.of("a", "b", "c", String.class),
            Map.of("a", 1, "b", 1),
            Collections.nCopies(5_000, "x"),
            Collections.unmodifiableList(new LinkedList<>(List.of(1))),
            EnumSet.of(DayOfWeek.FRIDAY),
            new EnumMap<>(Map.of(DayOfWeek.FRIDAY, 1)),
            new HashMap<>(Map.of(List.of(1), Set.of(2))),
            new LinkedHashSet<>(List.of("text", 7)),
            new Hashtable<>(Map.of(1, 2)),
            new ConcurrentHashMap<>(Map.of("k", "v")),
            new TreeMap<>(Map.of("k", "v")),
            new CopyOnWriteArrayList<>(List.of(1)),
            properties));
  }

  @Test
  void writesWhatJavaWritesAndReadsItBack() {
    List<Object> values = ordinaryValues();
    values.add(ordinaryValues());
    values.add("я".repeat(90_000));
    for (Object value : values) {
      byte[] bytes = serializer.serialize(value);
      assertThat(bytes).isEqualTo(Streams.bare(value));
      assertThat(serializer.<Object>deserialize(bytes)).isEqualTo(value);
      assertThat(serializer.<Object>deserialize(Streams.trickle(bytes))).isEqualTo(value);
    }
  }

  @Test
  void readsCollectionsWhoseTablesOutgrowTheirBytes() {
    Set<Object> sparse = new HashSet<>(16, 0.01f);
    Map<Object, Object> sparseMap = new HashMap<>(16, 0.01f);
    IdentityHashMap<Object, Object> identities = new IdentityHashMap<>();
    for (int i = 0; i < 1025; i++) {
      sparse.add(String.valueOf((char) i));
      sparseMap.put(String.valueOf((char) i), null);
      identities.put(String.valueOf((char) i), null);
    }
    assertThat(serializer.copy(sparse)).isEqualTo(sparse);
    assertThat(serializer.copy(sparseMap)).isEqualTo(sparseMap);
    assertThat(serializer.copy(identities)).hasSize(1025);
    assertThat(serializer.copy(new PriorityBlockingQueue<>(List.of(2, 1)))).containsExactly(1, 2);
    assertThat(serializer.copy(new ArrayDeque<>(List.of(2, 1)))).containsExactly(2, 1);
    assertThat(serializer.copy(new Object[100_000])).hasSize(100_000);
  }

  @Test
  void readsLambdasProxiesAndExceptions() {
    Supplier<String> lambda = (Supplier<String> & Serializable) () -> "captured";
    assertThat(serializer.deserialize(serializer.serialize(lambda), Supplier.class).get())
        .isEqualTo("captured");
    assertThat(serializer.copy(proxy()).greet()).isEqualTo("greet");
    assertThat(serializer.copy(new IOException("outer", new IllegalStateException("inner"))))
        .hasMessage("outer")
        .hasRootCauseMessage("inner");
  }

  @Test
  void appliesTheAllowListToEveryPlaceThatNamesAClass() {
    Supplier<String> lambda = (Supplier<String> & Serializable) () -> "captured";
    assertRefused(new Point(1, "p"), Point.class);
    assertRefused(new Child(), Parent.class);
    assertRefused(new Point[0][], Point.class);
    assertRefused(List.of(Point.class), Point.class);
    assertRefused(proxy(), Greeter.class);
    assertRefused(lambda, JavaFormatTest.class);
    assertRefused(new Swallower(new Point(1, "p")), Point.class);
  }

  private void assertRefused(Object value, Class<?> denied) {
    ObjectSerializer strict = Streams.builder().allow("!" + denied.getName()).build();
    byte[] bytes = serializer.serialize(value);
    for (Runnable call :
        List.<Runnable>of(() -> strict.serialize(value), () -> strict.deserialize(bytes))) {
      assertThatThrownBy(call::run)
          .isInstanceOfSatisfying(
              UnavailableClassException.class,
              e -> assertThat(e.className()).isEqualTo(denied.getName()));
    }
  }

  @Test
  void neverAsksTheLoaderForAClassThatIsNotAllowed() {
    List<String> asked = new ArrayList<>();
    ClassLoader loader =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            asked.add(name);
            return super.loadClass(name);
          }
        };
    byte[] bytes = Streams.bare(new Point(1, "p"));
    assertThatThrownBy(() -> Pannier.builder().format("java").build().deserialize(bytes, loader))
        .hasMessageContaining(".allow(\"" + Point.class.getName() + "\")");
    assertThat(asked).isEmpty();
  }

  @Test
  void namesAClassThatIsNotSerializable() {
    assertThatThrownBy(() -> serializer.serialize(List.of(new Parent())))
        .isExactlyInstanceOf(SerializationException.class)
        .hasMessage(
            "Class "
                + Parent.class.getName()
                + " is not Serializable, which the \"java\" format demands. Implement"
                + " Serializable, make the field transient, or use the native format");
  }

  @Test
  void refusesToWriteAClassThatJavaCouldNotConstruct() {
    assertThatThrownBy(() -> serializer.serialize(new Unconstructible()))
        .hasMessageStartingWith("Class " + Unconstructible.class.getName() + " could not be read");
  }

  @Test
  void doesNotQuoteWhatHooksThrow() {
    assertThatThrownBy(() -> serializer.serialize(new Throwing(true)))
        .isExactlyInstanceOf(SerializationException.class)
        .hasMessage("Writing the value failed with java.io.IOException. See the cause")
        .hasRootCauseMessage("secret");
    byte[] bytes = serializer.serialize(new Throwing(false));
    assertThatThrownBy(() -> serializer.deserialize(bytes))
        .isExactlyInstanceOf(SerializationException.class)
        .hasMessageNotContaining("secret")
        .hasRootCauseMessage("secret");
  }

  @Test
  void checksTheExpectedTypeBeforeTheRootRuns() {
    byte[] bytes = serializer.serialize(new Throwing(false));
    for (Class<?> expected : List.of(String.class, Parent.class, int.class)) {
      assertThatThrownBy(() -> serializer.deserialize(bytes, expected))
          .isInstanceOf(IncompatibleClassException.class)
          .hasNoCause();
    }
    LocalDate date = LocalDate.of(2020, 1, 2);
    assertThat(serializer.deserialize(serializer.serialize(date), LocalDate.class)).isEqualTo(date);
    assertThat(serializer.deserialize(serializer.serialize(Set.of(1)), Set.class)).hasSize(1);
    assertThat(serializer.deserialize(serializer.serialize(5), int.class)).isEqualTo(5);
    assertThat(serializer.deserialize(serializer.serialize(Point.class), Class.class))
        .isEqualTo(Point.class);
    assertThat(serializer.deserialize(serializer.serialize(new Replaced()), Replaced.class))
        .isNotNull();
    assertThatThrownBy(() -> serializer.deserialize(serializer.serialize(date), String.class))
        .isInstanceOf(IncompatibleClassException.class);
  }

  @Test
  void reportsSkippedFieldsUnlessTheyAreRetired() {
    byte[] bytes = Streams.replace(Streams.bare(new Wide1(null, "kept")), "Wide1", "Slim1");
    List<String> skipped = new ArrayList<>();
    ReadListener listener =
        new ReadListener() {
          @Override
          public void fieldSkipped(Class<?> type, String field) {
            skipped.add(type.getSimpleName() + "." + field);
          }
        };
    assertThat(serializer.deserialize(bytes, Slim1.class, null, listener).kept).isEqualTo("kept");
    Streams.builder()
        .retiredField(Slim1.class, "extra")
        .build()
        .deserialize(bytes, Slim1.class, null, listener);
    assertThat(skipped).containsExactly("Slim1.extra");
  }

  @Test
  void forgivesAMissingClassOnlyInARemovedField() {
    Map<Object, Object> values = new HashMap<>();
    for (int i = 0; i < 1_500; i++) {
      values.put(new Wide1(new ArrayList<>(List.of(new Point(i, "p"))), i), "same");
    }
    byte[] bytes = Streams.replace(Streams.bare(values), "$Point", "$Gone_");
    assertThatThrownBy(() -> serializer.deserialize(bytes))
        .isInstanceOfSatisfying(
            UnavailableClassException.class, e -> assertThat(e.isMissing()).isTrue());
    // Had the values been taken for keys, they would collide and pass this budget.
    Map<Slim1, String> read =
        Streams.builder()
            .maxHashWork(1)
            .build()
            .deserialize(Streams.replace(bytes, "Wide1", "Slim1"));
    assertThat(read.keySet().stream().map(key -> key.kept).distinct()).hasSize(1_500);
  }

  @Test
  void followsTheStreamPastAFailureThatAHookCaught() {
    Map<Object, Object> values = new LinkedHashMap<>();
    values.put(new Swallower(new Invalid(-1)), "same");
    for (int i = 0; i < 1_500; i++) {
      values.put(new Point(i, "p"), new Point(0, "equal"));
    }
    assertThat(Streams.builder().maxHashWork(1).build().copy(values)).hasSize(1_501);
  }

  @Test
  void tellsChangedClassesFromDamage() {
    assertIncompatible(new Wide1(1, 2), "Wide1", "Other", "serialVersionUID = 1");
    assertIncompatible(new Wide1(1, 2), "Wide1", "Typed", "Typed.kept of type java.lang.String");
    assertIncompatible(new Wide1(1, 2), "Wide1", "Prims", "incompatible types for field kept");
    assertIncompatible(new Wide1(1, 2), "Wide1", "Eager", "readObject or readExternal");
    assertIncompatible(DayOfWeek.MONDAY, "MONDAY", "FUNDAY", "enum constant FUNDAY");
    assertIncompatible(new Point(1, "p"), "$Point", "$Shape", "a record or a lambda");
    byte[] bytes = Streams.bare(new Point(1, "p"));
    bytes[4] = 0x42;
    assertThatThrownBy(() -> serializer.deserialize(bytes))
        .isInstanceOf(DamagedDataException.class);
  }

  private void assertIncompatible(Object value, String stored, String now, String message) {
    byte[] bytes = Streams.replace(Streams.bare(value), stored, now);
    assertThatThrownBy(() -> serializer.deserialize(bytes))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining(message);
  }

  @Test
  void everyCutIsDamage() {
    byte[] bytes = serializer.serialize(ordinaryValues());
    for (int length = 0; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> serializer.deserialize(cut))
          .as("cut at %d", length)
          .isInstanceOf(DamagedDataException.class);
    }
  }

  @Test
  void changedBytesGiveAValueOrASerializationException() {
    byte[] bytes = serializer.serialize(ordinaryValues());
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 3_000; i++) {
      byte[] changed = bytes.clone();
      changed[4 + random.nextInt(changed.length - 4)] = (byte) random.nextInt();
      try {
        Object unused =
            i % 2 == 0
                ? serializer.deserialize(changed)
                : serializer.deserialize(new ByteArrayInputStream(changed));
      } catch (SerializationException e) {
        assertThat(e).hasMessageNotContaining("serialFilterFactory").hasMessageNotContaining("Xmx");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(1_000);
  }

  private static Greeter proxy() {
    return (Greeter)
        Proxy.newProxyInstance(
            Greeter.class.getClassLoader(), new Class<?>[] {Greeter.class}, new Echo());
  }

  interface Greeter {
    String greet();
  }

  record Echo() implements InvocationHandler, Serializable {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return method.getName();
    }
  }

  record Point(int x, String label) implements Serializable {}

  record Shape(int x, Integer label) implements Serializable {}

  static class Invalid implements Serializable {
    private final int count;

    Invalid(int count) {
      this.count = count;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      throw new InvalidObjectException("count is " + count);
    }
  }

  static class Parent {}

  static class Child extends Parent implements Serializable {}

  static class NeedsArgument {
    NeedsArgument(int argument) {}
  }

  static class Unconstructible extends NeedsArgument implements Serializable {
    Unconstructible() {
      super(1);
    }
  }

  static class Wide1 implements Serializable {
    private static final long serialVersionUID = 1;
    final Object extra;
    final Object kept;

    Wide1(Object extra, Object kept) {
      this.extra = extra;
      this.kept = kept;
    }
  }

  static class Slim1 implements Serializable {
    private static final long serialVersionUID = 1;
    Object kept;
  }

  static class Other implements Serializable {
    private static final long serialVersionUID = 2;
  }

  static class Typed implements Serializable {
    private static final long serialVersionUID = 1;
    String kept;
  }

  static class Prims implements Serializable {
    private static final long serialVersionUID = 1;
    int kept;
  }

  static class Eager implements Serializable {
    private static final long serialVersionUID = 1;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      in.readInt();
    }
  }

  static class Replaced implements Serializable {
    Object writeReplace() {
      return new Replacement();
    }
  }

  static class Replacement implements Serializable {
    Object readResolve() {
      return new Replaced();
    }
  }

  static class Throwing implements Serializable {
    private final boolean onWrite;

    Throwing(boolean onWrite) {
      this.onWrite = onWrite;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      if (onWrite) {
        throw new IOException("secret");
      }
      out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException {
      throw new InvalidObjectException("secret");
    }

    Object readResolve() {
      return this;
    }
  }

  static class Swallower implements Serializable {
    private transient Object content;

    Swallower(Object content) {
      this.content = content;
    }

    private void writeObject(ObjectOutputStream out) {
      try {
        out.writeObject(content);
      } catch (IOException | RuntimeException e) {
        content = null;
      }
    }

    private void readObject(ObjectInputStream in) {
      try {
        content = in.readObject();
      } catch (IOException | ClassNotFoundException | RuntimeException e) {
        content = null;
      }
    }
  }

  public static final class External implements Externalizable {
    private int number;

    public External() {}

    External(int number) {
      this.number = number;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      // A byte that looks like a type code, and an object that is never read.
      out.writeByte(0x73);
      out.writeInt(number);
      out.writeObject(new ArrayList<>(List.of("unread")));
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      in.readByte();
      number = in.readInt();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof External external && external.number == number;
    }

    @Override
    public int hashCode() {
      return number;
    }
  }
}
