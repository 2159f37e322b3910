package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.kryoBuilder;
import static dev.pannier.kryo.Fixtures.listOf;
import static dev.pannier.kryo.Fixtures.replace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.pannier.IncompatibleClassException;
import dev.pannier.LimitExceededException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.UnavailableClassException;
import dev.pannier.kryo.Fixtures.Colour;
import dev.pannier.kryo.Fixtures.Declined;
import dev.pannier.kryo.Fixtures.Point;
import java.io.ByteArrayInputStream;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class HeaderlessTest {

  static final class Order {
    Point point;
    Object note;
    Date date;
  }

  static void setUp(Kryo kryo) {
    kryo.setRegistrationRequired(false);
    kryo.setReferences(true);
    kryo.register(Order.class, 20);
    kryo.addDefaultSerializer(Throwable.class, new JavaSerializer());
  }

  static void setUpChunked(Kryo kryo) {
    SerializerFactory.CompatibleFieldSerializerFactory factory =
        new SerializerFactory.CompatibleFieldSerializerFactory();
    factory.getConfig().setChunkedEncoding(true);
    kryo.setDefaultSerializer(factory);
    setUp(kryo);
  }

  static Order order(Object note) {
    Order order = new Order();
    order.point = new Point(1, "a");
    order.note = note;
    return order;
  }

  private static Output plain(Consumer<Kryo> setUp, Object value) {
    Kryo kryo = new Kryo();
    setUp.accept(kryo);
    Output output = new Output(4096, -1);
    kryo.writeClassAndObject(output, value);
    return output;
  }

  static Pannier.Builder reading(Consumer<Kryo> setUp) {
    return kryoBuilder().fallback(KryoFormat.headerless(setUp));
  }

  @Test
  void readsAndWritesTheBytesOfPlainKryo() {
    for (Consumer<Kryo> setUp :
        List.<Consumer<Kryo>>of(HeaderlessTest::setUp, HeaderlessTest::setUpChunked)) {
      Order order =
          order(
              listOf(
                  new Object[] {1, Colour.GREEN},
                  new HashMap<>(Map.of("a", Set.of(1))),
                  "x".repeat(5_000)));
      Output old = plain(setUp, order);
      ObjectSerializer serializer = reading(setUp).build();

      for (byte[] bytes : List.of(old.toBytes(), old.getBuffer())) {
        assertThat(serializer.deserialize(bytes, Order.class))
            .usingRecursiveComparison()
            .isEqualTo(order);
        assertThat(serializer.deserialize(new ByteArrayInputStream(bytes), Order.class))
            .usingRecursiveComparison()
            .isEqualTo(order);
      }
      assertThat(reading(setUp).writeFallback().build().serialize(order)).isEqualTo(old.toBytes());
    }
  }

  @Test
  void rootWithoutAClassIsReadAsTheExpectedType() {
    Kryo kryo = new Kryo();
    setUp(kryo);
    Output output = new Output(256);
    kryo.writeObject(output, order("a"));
    ObjectSerializer serializer =
        kryoBuilder()
            .fallback(KryoFormat.headerless(HeaderlessTest::setUp, KryoFormat.Root.OBJECT))
            .writeFallback()
            .build();

    assertThat(serializer.deserialize(output.toBytes(), Order.class).note).isEqualTo("a");
    assertThat(serializer.serialize(order("a"))).isEqualTo(output.toBytes());
    assertThatThrownBy(() -> serializer.deserialize(output.toBytes()))
        .hasMessageContaining("Pass the class");
  }

  @Test
  void allowListCoversRegisteredUnnamedChunkedAndJavaSerializedClasses() {
    Order order = order(new Declined("", Colour.RED, null));
    for (Consumer<Kryo> setUp :
        List.<Consumer<Kryo>>of(HeaderlessTest::setUp, HeaderlessTest::setUpChunked)) {
      byte[] bytes = plain(setUp, order).toBytes();
      assertThat(reading(setUp).build().deserialize(bytes, Order.class).note)
          .isInstanceOf(Declined.class);
      for (Class<?> denied : List.of(Order.class, Point.class, Declined.class, Colour.class)) {
        ObjectSerializer strict =
            reading(setUp).allow("!" + denied.getName()).writeFallback().build();
        assertThatThrownBy(() -> strict.deserialize(bytes))
            .isInstanceOf(UnavailableClassException.class)
            .hasMessageContaining(denied.getName());
        assertThatThrownBy(() -> strict.serialize(order))
            .isInstanceOf(UnavailableClassException.class);
      }
    }
  }

  @Test
  void expectedTypeAndLimitsApply() {
    ObjectSerializer serializer =
        reading(HeaderlessTest::setUp).maxDepth(50).maxHashWork(100_000).build();
    assertThatThrownBy(
            () ->
                serializer.deserialize(
                    plain(HeaderlessTest::setUp, order(null)).toBytes(), String.class))
        .isInstanceOf(IncompatibleClassException.class);
    Order deep = null;
    for (int i = 0; i < 60; i++) {
      deep = order(deep);
    }
    for (Object costly :
        List.of(
            deep,
            LimitsTest.setsOfSets(40),
            new HashSet<>(LimitsTest.collidingLists(3_000)),
            new Declined("", LimitsTest.setsOfSets(20), null))) {
      byte[] bytes = plain(HeaderlessTest::setUp, costly).toBytes();
      assertThatThrownBy(() -> serializer.deserialize(bytes))
          .isInstanceOf(LimitExceededException.class);
    }
  }

  static final class V1Holder {
    Object held = "text";
  }

  static final class V2Holder {
    Date held;
  }

  @Test
  void objectOfAnotherClassNeverStaysInAField() {
    byte[] bytes = replace(plain(HeaderlessTest::setUp, new V1Holder()).toBytes(), "V1", "V2");
    assertThatThrownBy(() -> reading(HeaderlessTest::setUp).build().deserialize(bytes))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("V2Holder.held");
  }
}
