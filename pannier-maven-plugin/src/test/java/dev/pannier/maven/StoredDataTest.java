package dev.pannier.maven;

import static dev.pannier.maven.Graph.describe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rewriting a class leaves readable what Pannier stored, and so does undoing the rewrite. */
final class StoredDataTest {
  private static final String LINE =
      "package shop; public class Line implements Serializable { String sku = \"a\"; Order order; }";
  private static final String[] SOURCES = {
    LINE,
    "package shop; record Price(long cents, String currency) implements Serializable {}",
    "package shop; final class Tax implements Serializable { final int rate = \"19\".length(); }",
    "package shop; class Entity implements Serializable { private long id = 7; }",
    "package other; public class Special extends shop.Line { int extra = 3; }",
    """
    package shop;
    class Order extends Entity {
      List<Line> lines; Line first; Price price; Tax tax;
      static Order sample() {
        Order order = new Order();
        order.first = new Line();
        order.first.order = order;
        order.lines = new ArrayList<>(List.of(order.first, new other.Special()));
        order.price = new Price(250, "EUR");
        order.tax = new Tax();
        return order;
      }
    }
    """
  };

  private static Build plain;
  private static Build rewritten;
  private static Build evolved;

  @BeforeAll
  static void build(@TempDir Path scratch) throws Exception {
    Project project = new Project(scratch).compile(SOURCES);
    plain = project.load();
    rewritten = project.rewriteAndLoad("shop.*");
    evolved =
        project
            .compile(LINE.replace("Order order;", "Order order; int added;"))
            .rewriteAndLoad("shop.*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pannier", "kryo", "java"})
  void dataReadsAcrossTheRewrite(String format) throws Exception {
    String expected = describe(plain.call("shop.Order", "sample"));
    assertThat(describe(send(format, plain, rewritten))).isEqualTo(expected);
    assertThat(describe(send(format, rewritten, plain))).isEqualTo(expected);
  }

  /** The serialVersionUID that the plugin declares is not one that the user promised to keep. */
  @ParameterizedTest
  @ValueSource(strings = {"kryo", "pannier"})
  void aRewrittenClassMayStillGainAField(String format) throws Exception {
    assertThat(describe(send(format, rewritten, evolved)))
        .isEqualTo(describe(evolved.call("shop.Order", "sample")));
  }

  private static Object send(String format, Build writer, Build reader) throws Exception {
    byte[] stored = serializer(format, writer).serialize(writer.call("shop.Order", "sample"));
    return serializer(format, reader).deserialize(stored);
  }

  private static ObjectSerializer serializer(String format, Build build) {
    return Pannier.builder()
        .allow("shop.*", "other.*")
        .format(format)
        .classLoader(build.loader())
        .build();
  }
}
