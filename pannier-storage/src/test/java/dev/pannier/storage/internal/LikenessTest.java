package dev.pannier.storage.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.SerializationException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

final class LikenessTest {
  static final class Node {
    Object value;
    Node next;

    Node(Object value) {
      this.value = value;
      this.next = this;
    }
  }

  static final class Tagged extends ArrayList<String> {
    private static final long serialVersionUID = 1L;

    final String tag;

    Tagged(String tag) {
      this.tag = tag;
    }
  }

  private static Object chain(Object last) {
    Node node = new Node(last);
    for (int i = 0; i < 100_000; i++) {
      node = new Node(node);
    }
    return node;
  }

  private static final List<Function<Integer, Object>> SHAPES =
      List.of(
          Node::new,
          LikenessTest::chain,
          n -> new BigDecimal("1.5").setScale(n),
          n -> new int[] {n},
          n -> new Object[] {null, n},
          n -> Optional.of(new Node(n)),
          n -> Map.of("k", new Node(n)),
          n -> Map.of(n, "v"),
          n -> Set.of(n),
          n -> Collections.nCopies(n, "x"),
          n -> n == 1 ? TimeUnit.DAYS : TimeUnit.HOURS,
          n -> new Tagged("t" + n),
          n -> new Node(n == 1 ? null : "x"));

  @Test
  void acceptsAFaithfulCopyAndRefusesAnother() {
    for (Function<Integer, Object> shape : SHAPES) {
      Likeness.check(shape.apply(1), shape.apply(1), shape.apply(1));
      assertThatThrownBy(() -> Likeness.check(shape.apply(1), shape.apply(1), shape.apply(2)))
          .isInstanceOf(SerializationException.class)
          .hasMessageStartingWith("The new form does not read back the same");
    }
  }

  @Test
  void ignoresOnlyWhatDiffersBetweenAnyTwoReads() {
    Function<Integer, Object> shape =
        n -> List.of(new Object(), Set.of(new Node(1), new Node(2)), new Node(n));
    Likeness.check(shape.apply(1), shape.apply(1), shape.apply(1));
    assertThatThrownBy(() -> Likeness.check(shape.apply(1), shape.apply(1), shape.apply(2)))
        .hasMessageEndingWith("Node.value differs");
  }
}
