package dev.pannier.conformance.graphs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.SerializationException;
import dev.pannier.conformance.Copies;
import dev.pannier.conformance.Portrait;
import dev.pannier.conformance.graphs.Blueprint.Node;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

final class RandomGraphsTest {
  private static final ObjectSerializer SERIALIZER =
      Pannier.builder()
          .allow("dev.pannier.conformance.**", "com.google.common.collect.*")
          .renamedClass(Before.class.getName(), After.class)
          .build();

  /** Past the depth at which the engine stops using the stack. */
  private static final int DEEP = 520;

  record Before(Object removed, Object shared) {}

  record After(Object shared) {}

  enum Outcome {
    BOTH_RIGHT,
    ONLY_PANNIER_RIGHT,
    REFUSED_WHERE_JAVA_IS_WRONG,
    REFUSED_WHERE_JAVA_IS_RIGHT
  }

  @Property(seed = "20270102", edgeCases = EdgeCasesMode.NONE)
  @StatisticsReport(onFailureOnly = true)
  void aGraphComesBackRightOrIsRefusedWhenWritten(@ForAll("graphs") List<Node> nodes) {
    Statistics.collect(check(nodes));
    Statistics.coverage(
        coverage -> {
          coverage.check(Outcome.BOTH_RIGHT).percentage(share -> share > 60);
          coverage.check(Outcome.ONLY_PANNIER_RIGHT).percentage(share -> share > 3);
        });
  }

  static Outcome check(List<Node> nodes) {
    Blueprint graph = new Blueprint(nodes);
    Object root = graph.root();
    Optional<String> javas = Copies.throughJava(root).flatMap(RandomGraphsTest::portraitIfSound);
    byte[] bytes;
    try {
      bytes = SERIALIZER.serialize(root);
    } catch (SerializationException refusal) {
      assertThatThrownBy(() -> SERIALIZER.serialize(root, OutputStream.nullOutputStream()))
          .isInstanceOf(SerializationException.class);
      boolean javaIsRight = javas.equals(Optional.of(Portrait.byTakingApart(root)));
      if (!graph.hasCycleThrough(shape -> !javaIsRight || shape.isLate())) {
        throw new AssertionError("Refused with no cycle to excuse it", refusal);
      }
      return javaIsRight
          ? Outcome.REFUSED_WHERE_JAVA_IS_RIGHT
          : Outcome.REFUSED_WHERE_JAVA_IS_WRONG;
    }
    List<Object> copies =
        List.of(
            SERIALIZER.deserialize(bytes),
            Copies.throughStream(SERIALIZER, root),
            ((After) Copies.throughStream(SERIALIZER, new Before(root, root))).shared,
            throughTheEndOfAChain(root));

    String expected = Portrait.byTakingApart(root);
    for (Object copy : copies) {
      assertThat(Portrait.byTakingApart(copy)).isEqualTo(expected);
    }
    return javas.equals(Optional.of(expected)) ? Outcome.BOTH_RIGHT : Outcome.ONLY_PANNIER_RIGHT;
  }

  private static Object throughTheEndOfAChain(Object root) {
    Object link = root;
    for (int i = 0; i < DEEP; i++) {
      link = new Object[] {link};
    }
    link = Copies.throughArray(SERIALIZER, link);
    for (int i = 0; i < DEEP; i++) {
      link = ((Object[]) link)[0];
    }
    return link;
  }

  private static Optional<String> portraitIfSound(Object copy) {
    try {
      return Optional.of(Portrait.byTakingApart(copy));
    } catch (RuntimeException | StackOverflowError broken) {
      return Optional.empty();
    }
  }

  @Provide
  Arbitrary<List<Node>> graphs() {
    Arbitrary<Shape> shapes =
        Arbitraries.frequencyOf(
            Tuple.of(3, Arbitraries.of(Shape.class)),
            Tuple.of(1, Arbitraries.of(List.of(Shape.values()).subList(0, 4))));
    Arbitrary<List<Integer>> links =
        Arbitraries.integers()
            .between(0, 59)
            .withDistribution(RandomDistribution.uniform())
            .list()
            .ofMinSize(1)
            .ofMaxSize(4);
    return Combinators.combine(shapes, links).as(Node::new).list().ofMinSize(1).ofMaxSize(12);
  }
}
