package dev.pannier.maven;

import static dev.pannier.maven.Graph.describe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory.FieldSerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an application tells its Kryo still holds, and what cannot work is refused. */
final class KryoSettingsTest {
  private static Build plain;
  private static Build rewritten;

  @BeforeAll
  static void build(@TempDir Path scratch) throws Exception {
    Project project =
        new Project(scratch)
            .compile(
                "package shop; public class Line { public String sku = \"a\"; transient int t; }",
                "package shop; public class Order { public List<Line> lines; public Line first; Date at = new Date(1); Integer count = 1; List<String> all = new ArrayList<>(List.of(\"t\")); }",
                "package shop; public class Node { List<Node> nodes = new ArrayList<>(); Loop loop; }",
                "package shop; public record Loop(Node node, List<Loop> loops) {}",
                "package other; public class Special extends shop.Line { int extra = 1; }",
                """
                package other;
                import shop.*;
                public class Samples {
                  static Order order() {
                    Order order = new Order();
                    order.lines = new ArrayList<>(List.of(new Line(), new Line()));
                    order.first = new Line();
                    return order;
                  }
                  static Order special() {
                    Order order = new Order();
                    order.lines = new ArrayList<>(List.of(new Special()));
                    return order;
                  }
                }
                """,
                """
                package shop;
                class Cycles {
                  static Node chain(int length) {
                    Node node = new Node();
                    if (length > 0) node.nodes.add(chain(length - 1));
                    return node;
                  }
                  static Node node() { Node n = new Node(); n.nodes.add(n); return n; }
                  static Loop field() { Node n = new Node(); return n.loop = new Loop(n, null); }
                  static Loop list() { Loop l = new Loop(null, new ArrayList<>()); l.loops().add(l); return l; }
                  static Line withTransient() { Line line = new Line(); line.t = 5; return line; }
                  static Order longText() {
                    Order order = new Order();
                    order.lines = new ArrayList<>();
                    String text = "x".repeat(1000);
                    for (int i = 0; i < 100; i++) { order.lines.add(new Line()); order.lines.get(i).sku = text; }
                    return order;
                  }
                }
                """);
    plain = project.load();
    rewritten = project.rewriteAndLoad("shop.*");
  }

  /** Reads every value back as one that it was given. */
  private static final class Constant extends Serializer<Object> {
    private final Object value;

    Constant(Object value) {
      this.value = value;
    }

    @Override
    public void write(Kryo kryo, Output output, Object object) {}

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
      return value;
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"registered", "default", "late", "list", "string", "scalars", "instantiator"})
  void ownSerializersAreUsed(String how) throws Exception {
    for (boolean references : new boolean[] {true, false}) {
      assertThat(withOwnSerializer(rewritten, how, references))
          .isEqualTo(withOwnSerializer(plain, how, references));
    }
  }

  @SuppressWarnings("unchecked")
  private static String withOwnSerializer(Build build, String how, boolean references)
      throws Exception {
    Kryo kryo = build.kryo(references);
    Object order = build.call("other.Samples", "order");
    Class<?> line = build.type("shop.Line");
    Object marked = build.call("shop.Cycles", "withTransient");
    switch (how) {
      case "registered" -> kryo.register(line, new Constant(marked));
      case "default" -> kryo.addDefaultSerializer(line, new Constant(marked));
      case "list" -> kryo.register(ArrayList.class, new Constant(new ArrayList<>()));
      case "string" -> kryo.register(String.class, new Constant("own"));
      case "scalars" -> {
        kryo.register(Date.class, new Constant(Date.from(Instant.EPOCH)));
        kryo.register(Integer.class, new Constant(9));
      }
      case "instantiator" -> kryo.register(line).setInstantiator(() -> marked);
      default -> {
        Build.roundTrip(kryo, order);
        kryo.register(line, new Constant(marked), 99);
      }
    }
    return describe(Build.roundTrip(kryo, order));
  }

  @Test
  void anotherFallbackSerializerIsKept() throws Exception {
    Kryo kryo = rewritten.kryo(false);
    kryo.setDefaultSerializer(CompatibleFieldSerializer.class);
    assertThat(kryo.getSerializer(rewritten.type("shop.Line")))
        .isInstanceOf(CompatibleFieldSerializer.class);
  }

  @Test
  void transientFieldsAreWrittenIfKryoIsToldTo() throws Exception {
    FieldSerializerFactory factory = new FieldSerializerFactory();
    factory.getConfig().setSerializeTransient(true);
    Kryo kryo = rewritten.kryo(false);
    kryo.setDefaultSerializer(factory);
    Object line = rewritten.call("shop.Cycles", "withTransient");
    assertThat(describe(Build.roundTrip(kryo, line))).isEqualTo(describe(line));
  }

  @Test
  void requiredRegistrationHoldsForListElements() throws Exception {
    Object order = rewritten.call("other.Samples", "order");
    Kryo kryo = registering("shop.Order", "java.util.ArrayList", "shop.Line");
    assertThat(describe(Build.roundTrip(kryo, order))).isEqualTo(describe(order));

    order.getClass().getField("first").set(order, null);
    byte[] bytes = Build.write(kryo, order);
    Kryo without = registering("shop.Order", "java.util.ArrayList");
    assertThatThrownBy(() -> Build.write(without, order))
        .isInstanceOf(KryoException.class)
        .hasMessageContainingAll("not registered: shop.Line", "lines (shop.Order)");
    assertThatThrownBy(() -> Build.read(without, bytes)).hasMessageContaining("not registered");
  }

  @Test
  void aSubclassThatWasNotRewrittenIsRefusedUntilItIsRegistered() throws Exception {
    Object order = rewritten.call("other.Samples", "special");
    assertThatThrownBy(() -> Build.write(rewritten.kryo(false), order))
        .isInstanceOf(KryoException.class)
        .hasMessageStartingWith(
            "other.Special was not rewritten, and the code generated for shop.Line would lose its"
                + " fields. Add it to the <includes> of pannier-maven-plugin, or register it with"
                + " a FieldSerializer.");
    byte[] old = Build.write(plain.kryo(false), plain.create("other.Special"));
    assertThatThrownBy(() -> Build.read(rewritten.kryo(false), old))
        .hasMessageContaining("was not rewritten");

    Class<?> special = rewritten.type("other.Special");
    Kryo kryo = rewritten.kryo(false);
    kryo.register(special, kryo.getSerializer(special.getSuperclass()));
    assertThatThrownBy(() -> Build.write(kryo, order)).hasMessageContaining("was not rewritten");
    kryo.register(special, new FieldSerializer<>(kryo, special));
    assertThat(describe(Build.roundTrip(kryo, order))).isEqualTo(describe(order));
  }

  @Test
  void aCycleWithReferencesOffSaysWhatToDo() throws Exception {
    Object node = rewritten.call("shop.Cycles", "node");
    assertThatThrownBy(() -> Build.write(rewritten.kryo(false), node))
        .isInstanceOf(KryoException.class)
        .hasMessageContaining("setReferences(true)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"field", "list"})
  void aCycleThroughARecordIsAnErrorAndNotANull(String cycle) throws Exception {
    Object loop = rewritten.call("shop.Cycles", cycle);
    assertThatThrownBy(() -> Build.roundTrip(rewritten.kryo(true), loop))
        .isInstanceOf(KryoException.class)
        .hasMessageContaining("A cycle leads back to a shop.Loop");
  }

  @Test
  void maxDepthBoundsNestedLists() throws Exception {
    Kryo kryo = rewritten.kryo(false);
    byte[] bytes = Build.write(kryo, rewritten.call("shop.Cycles", "chain", 50));
    kryo.setMaxDepth(20);
    assertThatThrownBy(() -> Build.read(kryo, bytes)).hasMessageContaining("Max depth exceeded");
  }

  @Test
  void aLongSharedStringIsWrittenOnce() throws Exception {
    assertThat(Build.write(rewritten.kryo(true), rewritten.call("shop.Cycles", "longText")))
        .hasSizeLessThan(2000);
  }

  @ParameterizedTest
  @ValueSource(ints = {Integer.MAX_VALUE - 8, -1})
  void aFalseListSizeInAStreamAllocatesNothing(int size) throws Exception {
    Kryo kryo = rewritten.kryo(false);
    Object order = rewritten.create("shop.Order");
    order.getClass().getField("lines").set(order, new ArrayList<>());
    byte[] bytes = Build.write(kryo, order);
    Output damaged = new Output(64);
    damaged.writeBytes(Arrays.copyOf(bytes, bytes.length - 1));
    damaged.writeVarInt(size, true);
    Input stream = new Input(new ByteArrayInputStream(damaged.toBytes()));
    assertThatThrownBy(() -> kryo.readClassAndObject(stream))
        .isInstanceOf(KryoException.class)
        .hasNoCause();
  }

  @Test
  void damageNeverGivesAnythingButAnOrderOrAKryoException() throws Exception {
    Kryo kryo = registering("shop.Order", "java.util.ArrayList", "shop.Line");
    kryo.setReferences(true);
    Object order = rewritten.call("other.Samples", "order");
    byte[] bytes = Build.write(kryo, order);
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      byte[] damaged = bytes.clone();
      // The first two bytes are Kryo's own.
      damaged[2 + random.nextInt(bytes.length - 2)] = (byte) random.nextInt(i % 2 == 0 ? 5 : 256);
      try {
        assertThat(Build.read(kryo, damaged)).hasSameClassAs(order);
      } catch (KryoException refused) {
        assertThat(describe(Build.read(kryo, bytes))).isEqualTo(describe(order));
      }
    }
  }

  private static Kryo registering(String... classes) throws ClassNotFoundException {
    Kryo kryo = new Kryo();
    kryo.register(Date.class);
    for (String name : classes) {
      kryo.register(rewritten.type(name));
    }
    return kryo;
  }
}
