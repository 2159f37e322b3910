package dev.pannier.engine;

import static dev.pannier.engine.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The writer finds an object in several ways, and changes between them as a message grows. */
final class SharingTest {
  static final class Blank {}

  static final class Numbered {
    final int number;

    Numbered(int number) {
      this.number = number;
    }
  }

  record Priced(Long id, BigDecimal price) {}

  static final class Unshared implements Serializable {
    transient Object held;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeUnshared(held);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      held = in.readUnshared();
    }
  }

  static class Base {
    Object machinery;
  }

  /** Its optional field is written in part, and then taken back. */
  static final class RolledBack extends Base implements Serializable {}

  @Test
  void messagesOfEverySizeKeepTheirSharing() {
    Random random = new Random(1);
    for (int round = 0; round < 1500; round++) {
      List<Object> values = new ArrayList<>();
      boolean disturbed = round % 3 == 0;
      for (int size = random.nextInt(round % 10 == 0 ? 1500 : 250); size > 0; size--) {
        Object earlier = values.isEmpty() ? new Blank() : values.get(random.nextInt(values.size()));
        values.add(random.nextInt(3) == 0 ? earlier : newValue(random, earlier, disturbed));
      }
      assertThat(firstPlaces(copy(values))).isEqualTo(firstPlaces(values));
    }
  }

  private static Object newValue(Random random, Object earlier, boolean disturbed) {
    if (disturbed && random.nextInt(40) == 0) {
      Unshared unshared = new Unshared();
      unshared.held = earlier;
      RolledBack rolledBack = new RolledBack();
      rolledBack.machinery = new Object[] {new Blank(), new Blank(), Thread.currentThread()};
      return earlier instanceof Blank ? unshared : rolledBack;
    }
    return switch (random.nextInt(6)) {
      case 0 -> new Numbered(random.nextInt(20));
      case 1 -> new Object[] {earlier};
      case 2 -> new HashMap<>();
      case 3 ->
          new Priced(
              random.nextBoolean() ? null : (long) random.nextInt(9),
              BigDecimal.TEN.pow(random.nextInt(30)));
      default -> new Blank();
    };
  }

  private static List<Integer> firstPlaces(List<Object> values) {
    IdentityHashMap<Object, Integer> places = new IdentityHashMap<>();
    return values.stream()
        .map(value -> places.computeIfAbsent(value, unused -> places.size()))
        .toList();
  }
}
