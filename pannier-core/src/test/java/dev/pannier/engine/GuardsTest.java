package dev.pannier.engine;

import static dev.pannier.engine.Copies.SERIALIZER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.*;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definitions;
import dev.pannier.internal.engine.schema.Tags;
import java.io.*;
import java.util.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

final class GuardsTest {
  static class Base {}

  static final class Product extends Base {}

  record Line(Object product) {}

  record Order(List<Line> lines) {}

  private static final Order ORDER =
      new Order(List.of(new Line("secret"), new Line(new Product())));

  @Test
  void classThatIsNotAllowedIsRefusedOnBothSidesWithItsPath() {
    ObjectSerializer strict =
        Pannier.builder()
            .allow(Order.class.getName(), Line.class.getName(), Product.class.getName())
            .build();
    String message =
        "Class dev.pannier.engine.GuardsTest$Base is not allowed. If you trust it, add"
            + " .allow(\"dev.pannier.engine.GuardsTest$Base\") to the builder"
            + " (at Order.lines[1].product)";
    assertThatThrownBy(() -> strict.serialize(ORDER))
        .isInstanceOf(UnavailableClassException.class)
        .hasMessage(message);
    assertThatThrownBy(() -> strict.deserialize(SERIALIZER.serialize(ORDER))).hasMessage(message);
    assertThat(strict.copy(new Line("next"))).isEqualTo(new Line("next"));
  }

  @Test
  void allowListCoversEveryWayToNameAClassAndLoadsNothing() {
    ObjectSerializer strict = Pannier.builder().allow("!java.util.TreeMap").build();
    ClassLoader watching =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            assertThat(name).doesNotStartWith("dev.pannier");
            return super.loadClass(name);
          }
        };
    for (Object value :
        List.of(
            new Product[0][],
            Product.class,
            (Runnable & Serializable) () -> {},
            new TreeMap<>(),
            Collections.checkedList(new ArrayList<>(), Product.class))) {
      byte[] bytes = SERIALIZER.serialize(value);
      assertThatThrownBy(() -> strict.serialize(value))
          .isInstanceOf(UnavailableClassException.class);
      assertThatThrownBy(() -> strict.deserialize(bytes, watching))
          .isInstanceOf(UnavailableClassException.class);
    }
  }

  static final class Eager implements Serializable {
    private void readObject(ObjectInputStream in) {
      throw new AssertionError("ran");
    }
  }

  @Test
  void expectedTypeIsCheckedBeforeAnyCodeRuns() {
    for (Object root : List.of(new Eager(), List.of(new Eager()), new Eager[] {new Eager()})) {
      assertThatThrownBy(() -> SERIALIZER.deserialize(SERIALIZER.serialize(root), Order.class))
          .isInstanceOf(IncompatibleClassException.class);
    }
    assertThat(SERIALIZER.deserialize(SERIALIZER.serialize(List.of(1)), Collection.class).size())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(
      names = {"ARRAY_LIST", "HASH_MAP", "SET_OF", "LONG_ARRAY", "BIG_INTEGER", "STRING_BUILDER"})
  void falseLengthAllocatesNothing(Builtin type) {
    byte[] tag = {(byte) Tags.BUILTIN, (byte) type.number()};
    byte[] bytes = message(tag, new byte[] {-1, -1, -1, -1, 7}, new byte[20]);
    ObjectSerializer frugal = Pannier.builder().maxAllocation(100_000).build();
    assertThatThrownBy(() -> frugal.deserialize(bytes)).isInstanceOf(DamagedDataException.class);
    assertThatThrownBy(() -> frugal.deserialize(Copies.trickle(bytes)))
        .isInstanceOf(DamagedDataException.class);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {String.class, Class.class, HashSet.class, List.class, Enum.class, int[].class})
  void forgedDefinitionCannotBuildAJdkClassAroundItsCodec(Class<?> type) {
    for (Definition.Kind kind : Definition.Kind.values()) {
      byte[] bytes = message(Definitions.encode(new Definition(kind, type.getName())));
      assertThatThrownBy(() -> SERIALIZER.deserialize(bytes))
          .isInstanceOf(IncompatibleClassException.class);
    }
  }

  @Test
  void everyCutIsDamage() {
    byte[] whole =
        SERIALIZER.serialize(
            List.of(
                ORDER, new HooksTest.Custom(), new IOException("m"), Thread.State.class.getName()));
    for (int length = 0; length < whole.length; length += length < 1500 ? 1 : 13) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> SERIALIZER.deserialize(cut))
          .as("%d bytes", length)
          .isInstanceOf(DamagedDataException.class);
    }
  }

  @Test
  void costlyKeysAreRefusedOnBothSides() {
    Set<Object> root = new HashSet<>();
    Set<Object> left = root;
    Set<Object> right = new HashSet<>();
    for (int i = 0; i < 18; i++) {
      Set<Object> a = new HashSet<>(Set.of("a"));
      Set<Object> b = new HashSet<>();
      Collections.addAll(left, a, b);
      Collections.addAll(right, a, b);
      left = a;
      right = b;
    }
    Set<Object> colliding = new HashSet<>();
    for (int i = 0; i < 2000; i++) {
      colliding.add(List.of(i, -31 * i));
    }
    ObjectSerializer frugal = Pannier.builder().allow("dev.**").maxHashWork(200_000).build();
    Set<Object> setSubclass = new HooksTest.Names();
    setSubclass.addAll(colliding);
    Map<Object, Object> mapSubclass = new HooksTest.Cache(5000);
    colliding.forEach(key -> mapSubclass.put(key, 1));
    for (Object value : List.of(root, colliding, Set.copyOf(colliding), setSubclass, mapSubclass)) {
      byte[] bytes = SERIALIZER.serialize(value);
      assertThatThrownBy(() -> frugal.serialize(value)).isInstanceOf(LimitExceededException.class);
      assertThatThrownBy(() -> frugal.deserialize(bytes)).hasMessageContaining("maxHashWork");
    }
  }

  @Test
  void ordinaryKeysCostNothing() {
    Set<Object> keys = new HashSet<>();
    for (int i = 0; i < 50_000; i++) {
      keys.add(i % 2 == 0 ? new Line(i) : List.of("k" + i, i));
    }
    assertThat(Pannier.builder().allow("dev.**").maxHashWork(1).build().copy(keys).equals(keys))
        .isTrue();
  }

  @Test
  void sizeAllocationAndDepthLimits() {
    List<Object> many = new ArrayList<>();
    for (int i = 0; i < 10_000; i++) {
      many.add(new HashMap<>());
    }
    byte[] bytes = SERIALIZER.serialize(many);
    assertThatThrownBy(() -> Pannier.builder().maxMessageSize(1000).build().serialize(many))
        .hasMessageContaining("maxMessageSize");
    assertThatThrownBy(() -> Pannier.builder().maxAllocation(100_000).build().deserialize(bytes))
        .hasMessageContaining("maxAllocation");
    byte[] nested =
        SERIALIZER.serialize(new HooksTest.Careful(new HooksTest.Careful(Map.of(1, 1))));
    assertThatThrownBy(
            () -> Pannier.builder().allow("dev.**").maxDepth(2).build().deserialize(nested))
        .hasMessageContaining("maxDepth");
  }

  @Test
  void newReadersAreCounted() {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    body.writeBytes(new byte[] {(byte) Tags.FIRST_BUILTIN, 3});
    for (long uid = 0; uid < 3; uid++) {
      String name = Base.class.getName();
      var layer = new Definition.Layer(name, false, false, false, uid, List.of(), List.of());
      body.writeBytes(
          Definitions.encode(new Definition(Definition.Kind.OBJECT, name, List.of(layer))));
    }
    ObjectSerializer frugal = Pannier.builder().allow("dev.**").maxNewReaders(2).build();
    assertThatThrownBy(() -> frugal.deserialize(message(body.toByteArray())))
        .hasMessageContaining("maxNewReaders");
  }

  static final class Asserting {
    transient boolean written = true;

    Asserting(int unused) {}

    @Override
    public int hashCode() {
      if (!written) {
        throw new AssertionError("secret");
      }
      return 1;
    }

    @Override
    public boolean equals(Object other) {
      return other == this;
    }
  }

  @Test
  void errorFromAKeyIsWrapped() {
    assertThatThrownBy(() -> SERIALIZER.copy(new HashSet<>(Set.of(new Asserting(0)))))
        .isInstanceOf(SerializationException.class)
        .hasMessageNotContaining("secret")
        .hasCauseInstanceOf(AssertionError.class);
  }

  static final class Counting implements Serializable {
    final Counter counter;

    Counting(Counter counter) {
      this.counter = counter;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      counter.count++;
      out.defaultWriteObject();
    }
  }

  static final class Counter {
    int count = 1;
  }

  @Test
  void objectThatAHookChangesStaysShared() {
    Counter counter = new Counter();
    List<Object> list = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      list.add(new Date(i));
    }
    Collections.addAll(list, counter, new Counting(counter), counter);
    List<Object> copy = SERIALIZER.copy(list);
    assertThat(copy.get(502)).isSameAs(copy.get(500)).isSameAs(((Counting) copy.get(501)).counter);
  }

  private static byte[] message(byte[]... parts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(SERIALIZER.serialize(null), 0, 3);
    Arrays.stream(parts).forEach(bytes::writeBytes);
    return bytes.toByteArray();
  }
}
