package dev.pannier.engine;

import static dev.pannier.engine.Copies.SERIALIZER;
import static dev.pannier.engine.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.DamagedDataException;
import dev.pannier.IncompatibleClassException;
import dev.pannier.LimitExceededException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A thread's writer and reader serve many messages. Nothing of one may show in the next. */
final class SuccessiveMessagesTest {
  static final class Node {
    int number;
    Object next;
  }

  @Test
  void sharingSurvivesEverySizeAfterEveryOther() {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      int size = 1 + random.nextInt(1 << random.nextInt(13));
      List<Object> distinct = new ArrayList<>();
      for (int i = 0; i < size; i++) {
        Node node = new Node();
        node.number = random.nextInt(size);
        distinct.add(
            switch (random.nextInt(4)) {
              case 0 -> new Date(node.number);
              case 1 -> new ArrayList<>(List.of(node.number));
              case 2 -> new long[] {node.number};
              default -> node;
            });
      }
      List<Object> twice = new ArrayList<>(distinct);
      twice.addAll(distinct);

      List<Object> copy = SERIALIZER.copy(twice);

      for (int i = 0; i < size; i++) {
        assertThat(copy.get(i) == copy.get(size + i)).isTrue();
      }
      assertThat(SERIALIZER.serialize(copy)).isEqualTo(SERIALIZER.serialize(twice));
    }
  }

  @Test
  void anotherSerializerGetsItsOwnAllowListAndLimits() {
    ObjectSerializer strict = Pannier.builder().maxMessageSize(200).build();
    for (Object value : List.of(new Node(), Node.class)) {
      byte[] bytes = SERIALIZER.serialize(value);
      SERIALIZER.deserialize(bytes);

      assertThatThrownBy(() -> strict.deserialize(bytes)).hasMessageContaining("allow");
      SERIALIZER.serialize(value);
      assertThatThrownBy(() -> strict.serialize(value)).hasMessageContaining("allow");
    }
    byte[] large = SERIALIZER.serialize(new int[100]);
    assertThatThrownBy(() -> strict.deserialize(new ByteArrayInputStream(large)))
        .isInstanceOf(LimitExceededException.class);
    assertThatThrownBy(() -> strict.serialize(new int[100], new ByteArrayOutputStream()))
        .isInstanceOf(LimitExceededException.class);
  }

  @Test
  void expectedTypeIsCheckedForARepeatedDefinition() {
    byte[] bytes = SERIALIZER.serialize(new Node());
    SERIALIZER.deserialize(bytes, Node.class);

    assertThatThrownBy(() -> SERIALIZER.deserialize(bytes, Date.class))
        .isInstanceOf(IncompatibleClassException.class);
    assertThat(SERIALIZER.deserialize(SERIALIZER.serialize(List.of(1)), AbstractCollection.class))
        .isEqualTo(List.of(1));
  }

  @Test
  void scalarAloneHasTheBytesThatItHasInAStream() {
    List<Object> values =
        new ArrayList<>(List.of("", "é".repeat(63), "a".repeat(64), "ж", true, false, -0.0, 1.5f));
    values.addAll(List.of((byte) -1, (short) -1, '\uFFFF'));
    for (int shift = 0; shift < Long.SIZE; shift++) {
      long edge = 1L << shift;
      values.addAll(List.of(edge, edge - 1, -edge, -edge - 1, (int) edge - 1, (int) -edge - 1));
    }
    for (Object value : values) {
      byte[] bytes = SERIALIZER.serialize(value);
      ByteArrayOutputStream streamed = new ByteArrayOutputStream();
      SERIALIZER.serialize(value, streamed);

      assertThat(bytes).isEqualTo(streamed.toByteArray());
      assertThat(copy(value)).isEqualTo(value);
      assertThat(copy(List.of(value, 0L, value))).isEqualTo(List.of(value, 0L, value));
      for (int length : new int[] {bytes.length - 1, bytes.length + 1}) {
        assertThatThrownBy(() -> SERIALIZER.deserialize(Arrays.copyOf(bytes, length)))
            .isInstanceOf(DamagedDataException.class);
      }
    }
  }

  @SuppressWarnings("serial")
  static final class Failing implements Serializable {
    private void writeObject(ObjectOutputStream out) {
      throw new StackOverflowError();
    }
  }

  @SuppressWarnings("serial")
  static final class Swallowing implements Serializable {
    private void writeObject(ObjectOutputStream out) throws IOException {
      try {
        out.writeObject(List.of(new Failing()));
      } catch (StackOverflowError ignored) {
        // What is tested.
      }
    }
  }

  @Test
  void errorThatAHookSwallowsStillFailsTheWrite() {
    assertThatThrownBy(() -> SERIALIZER.serialize(new Swallowing()))
        .isInstanceOf(LimitExceededException.class);
  }
}
