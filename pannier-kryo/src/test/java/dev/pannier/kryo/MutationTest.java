package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.KRYO;
import static dev.pannier.kryo.Fixtures.copy;
import static dev.pannier.kryo.Fixtures.listOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.esotericsoftware.kryo.Kryo;
import dev.pannier.DamagedDataException;
import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import dev.pannier.kryo.Fixtures.Declined;
import dev.pannier.kryo.Fixtures.Point;
import java.io.ByteArrayInputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs under the 128 MB heap that the module's pom sets. */
@Timeout(120)
class MutationTest {
  private static final long SEED = Long.getLong("mutation.seed", 1);
  private static final int ROUNDS = Integer.getInteger("mutation.rounds", 60);

  private static List<Object> samples() throws Exception {
    CyclesTest.Node node = new CyclesTest.Node("a");
    node.links = new HashSet<>(Set.of(node, new CyclesTest.Node("b")));
    Declined declined = new Declined("no", new Point(1, "a"), null);
    declined.setStackTrace(Arrays.copyOf(declined.getStackTrace(), 2));
    Supplier<Object> lambda = (Supplier<Object> & Serializable) () -> node;
    return Stream.of(
            JdkTypesTest.equalValues(),
            JdkTypesTest.valuesWithoutEquals(),
            Stream.of(
                node,
                declined,
                lambda,
                new ClassesTest.Child("a", "b", 1),
                ByteBuffer.allocate(3),
                new Object[] {new long[2], new String[1]}))
        .<Object>flatMap(values -> values)
        .filter(value -> KRYO.serialize(value).length < 2_000)
        .toList();
  }

  @Test
  void cutMessageIsAlwaysDamaged() throws Exception {
    for (Object value : samples()) {
      assertCutsAreDamaged(KRYO, KRYO.serialize(value), 3);
    }
  }

  @Test
  void changedMessageIsAValueOrASerializationException() throws Exception {
    Random random = new Random(SEED);
    for (Object value : samples()) {
      mutate(KRYO, KRYO.serialize(value), random, ROUNDS);
    }
    assertThat(copy(new Point(1, "a"))).isEqualTo(new Point(1, "a"));
  }

  @Test
  void headerlessDataIsAsSafe() {
    Object value =
        HeaderlessTest.order(
            listOf(
                new Object[] {new int[] {1}, "é"},
                new HashMap<>(Map.of("a", new TreeSet<>(Set.of(1)))),
                HeaderlessTest.order(new Date(1))));
    for (Consumer<Kryo> setUp :
        List.<Consumer<Kryo>>of(HeaderlessTest::setUp, HeaderlessTest::setUpChunked)) {
      ObjectSerializer serializer = HeaderlessTest.reading(setUp).writeFallback().build();
      byte[] bytes = serializer.serialize(value);
      assertCutsAreDamaged(serializer, bytes, 1);
      mutate(serializer, bytes, new Random(SEED), ROUNDS * 20);
    }
  }

  private static void assertCutsAreDamaged(ObjectSerializer serializer, byte[] bytes, int from) {
    for (int length = from; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThat(catchThrowable(() -> serializer.deserialize(cut)))
          .isInstanceOf(DamagedDataException.class);
      assertThat(catchThrowable(() -> serializer.deserialize(new ByteArrayInputStream(cut))))
          .isInstanceOf(DamagedDataException.class);
    }
  }

  private static void mutate(ObjectSerializer serializer, byte[] bytes, Random random, int rounds) {
    for (int round = 0; round < rounds; round++) {
      byte[] changed = bytes.clone();
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        int at = random.nextInt(changed.length);
        switch (random.nextInt(3)) {
          case 0 -> changed[at] ^= (byte) (1 << random.nextInt(8));
          case 1 -> changed[at] = (byte) random.nextInt(40);
          default -> Arrays.fill(changed, at, Math.min(changed.length, at + 4), (byte) 0xFF);
        }
      }
      try {
        Object unused =
            random.nextBoolean()
                ? serializer.deserialize(changed)
                : serializer.deserialize(new ByteArrayInputStream(changed));
      } catch (SerializationException e) {
        // Not a stack overflow: a map that is its own key ends in one, at once, as the limit error.
        if (e.getCause() instanceof OutOfMemoryError) {
          throw new AssertionError("No guard stopped " + Arrays.toString(changed), e);
        }
      }
    }
  }
}
