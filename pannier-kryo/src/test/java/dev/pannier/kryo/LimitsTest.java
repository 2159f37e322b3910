package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.KRYO;
import static dev.pannier.kryo.Fixtures.copy;
import static dev.pannier.kryo.Fixtures.kryoBuilder;
import static dev.pannier.kryo.Fixtures.listOf;
import static dev.pannier.kryo.Fixtures.replace;
import static dev.pannier.kryo.Fixtures.trickle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.io.Output;
import dev.pannier.DamagedDataException;
import dev.pannier.IncompatibleClassException;
import dev.pannier.LimitExceededException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.UnavailableClassException;
import dev.pannier.kryo.Fixtures.Box;
import dev.pannier.kryo.Fixtures.Colour;
import dev.pannier.kryo.Fixtures.Declined;
import dev.pannier.spi.Format;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static final AtomicBoolean initialized = new AtomicBoolean();

  static class Base {}

  static final class Derived extends Base {}

  @Test
  void allowListCoversEveryPlaceThatAClassCanBe() {
    ObjectSerializer strict =
        kryoBuilder()
            .allow("!" + Base.class.getName(), "!" + Colour.class.getName(), "!java.util.HashMap")
            .build();
    List<Object> values =
        listOf(
            new Box(new Base()),
            new Derived(),
            new Base[0][0],
            Base.class,
            Derived[].class,
            Colour.GREEN,
            EnumSet.noneOf(Colour.class),
            new EnumMap<>(Colour.class),
            new HashMap<>(),
            new Declined("", new Base(), null),
            Collections.checkedList(new ArrayList<>(), Base.class));
    for (Object value : values) {
      byte[] bytes = KRYO.serialize(value);
      assertThatThrownBy(() -> strict.serialize(value))
          .isInstanceOf(UnavailableClassException.class);
      assertThatThrownBy(() -> strict.deserialize(bytes))
          .isInstanceOf(UnavailableClassException.class);
    }
  }

  @Test
  void refusedClassIsNeverLoaded() {
    List<String> asked = new ArrayList<>();
    ClassLoader spy =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            asked.add(name);
            return super.loadClass(name, resolve);
          }
        };
    ObjectSerializer strict = Pannier.builder().format("kryo").build();
    assertThatThrownBy(() -> strict.deserialize(KRYO.serialize(new Base()), spy))
        .hasMessageContaining(".allow(\"" + Base.class.getName() + "\")");
    assertThat(asked).isEmpty();
  }

  @Test
  void formatSharedByTwoSerializersAsksEachAllowList() {
    Format format = KryoFormat.builder().build();
    byte[] bytes = kryoBuilder().format(format).build().serialize(new Base());
    assertThat(kryoBuilder().format(format).build().deserialize(bytes, Base.class)).isNotNull();
    assertThatThrownBy(() -> Pannier.builder().format(format).build().deserialize(bytes))
        .isInstanceOf(UnavailableClassException.class);
  }

  enum RootV1 {
    A
  }

  enum RootV2 {
    A;

    static {
      initialized.set(true);
    }
  }

  @Test
  void expectedTypeIsCheckedBeforeTheRootsClassIsInitialized() {
    byte[] bytes = replace(KRYO.serialize(RootV1.A), "V1", "V2");
    assertThatThrownBy(() -> KRYO.deserialize(bytes, String.class))
        .isInstanceOf(IncompatibleClassException.class);
    assertThat(initialized).isFalse();
  }

  private static Box chain(int length) {
    Box head = null;
    for (int i = 0; i < length; i++) {
      head = new Box(head);
    }
    return head;
  }

  @Test
  void depthIsLimitedAlikeOnWriteAndRead() {
    assertThat(copy(chain(1_000))).isNotNull();
    assertThatThrownBy(() -> KRYO.serialize(chain(100_000)))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining("native format");
    assertThatThrownBy(() -> KRYO.serialize(chain(1_001)))
        .isInstanceOf(LimitExceededException.class);
    byte[] deep = kryoBuilder().maxDepth(1_001).build().serialize(chain(1_001));
    assertThatThrownBy(() -> KRYO.deserialize(deep)).isInstanceOf(LimitExceededException.class);
    assertThatThrownBy(
            () -> kryoBuilder().maxDepth(Integer.MAX_VALUE).build().serialize(chain(100_000)))
        .isInstanceOf(LimitExceededException.class);
  }

  @Test
  void falseLengthIsDamageFromAnArrayAndFromAStream() {
    assertFalseLengthsAreDamage(KRYO, listOf(listOf(), new HashMap<>(), new HashSet<>()));
    // Kryo's own collections may hold nulls that take no bytes, so the budget refuses those.
    assertFalseLengthsAreDamage(
        HeaderlessTest.reading(HeaderlessTest::setUp).writeFallback().build(), listOf());
  }

  private static void assertFalseLengthsAreDamage(
      ObjectSerializer serializer, List<Object> empties) {
    Collections.addAll(
        empties,
        new boolean[0],
        new byte[0],
        new char[0],
        new short[0],
        new int[0],
        new long[0],
        new float[0],
        new double[0],
        new Object[0],
        new String[0],
        new BitSet(),
        "");
    // Each of these messages ends with its length.
    for (Object empty : empties) {
      byte[] bytes = serializer.serialize(empty);
      for (int length : new int[] {50_000, 20_000_000, Integer.MAX_VALUE - 1, -2}) {
        Output lie = new Output(256);
        lie.writeBytes(bytes, 0, bytes.length - 1);
        if (empty instanceof String) {
          lie.writeVarIntFlag(true, length, true);
        } else {
          lie.writeVarInt(length, true);
        }
        lie.writeBytes(new byte[20]);
        assertThatThrownBy(() -> serializer.deserialize(lie.toBytes()))
            .isInstanceOf(DamagedDataException.class);
        assertThatThrownBy(() -> serializer.deserialize(trickle(lie.toBytes())))
            .isInstanceOf(DamagedDataException.class);
      }
    }
  }

  @Test
  void nestedArraysCannotAllClaimTheSameBytes() {
    byte[] empty = KRYO.serialize(new Object[0]);
    Output lie = new Output(256, -1);
    lie.writeBytes(empty, 0, empty.length - 3);
    for (int i = 0; i < 900; i++) {
      lie.writeBytes(empty, empty.length - 3, 2);
      lie.writeVarInt(100_000, true);
    }
    lie.writeBytes(new byte[100_000]);
    assertThatThrownBy(() -> KRYO.deserialize(lie.toBytes()))
        .isInstanceOf(DamagedDataException.class);
  }

  @Test
  void allocationIsBudgeted() {
    ObjectSerializer frugal = kryoBuilder().maxAllocation(100_000).build();
    for (Object large :
        listOf(
            new long[20_000],
            "x".repeat(200_000),
            Stream.generate(Base::new).limit(10_000).toList(),
            new LinkedList<>(Collections.nCopies(10_000, null)))) {
      assertThatThrownBy(() -> frugal.deserialize(KRYO.serialize(large)))
          .isInstanceOf(LimitExceededException.class)
          .hasMessageContaining("maxAllocation");
    }
  }

  @Test
  void stringWithoutAnEndIsBudgeted() {
    byte[] start = KRYO.serialize("ab");
    byte[] endless = Arrays.copyOf(start, 1_000_000);
    Arrays.fill(endless, start.length - 1, endless.length, (byte) 'b');
    assertThatThrownBy(
            () ->
                kryoBuilder()
                    .maxAllocation(100_000)
                    .build()
                    .deserialize(new ByteArrayInputStream(endless)))
        .isInstanceOf(LimitExceededException.class);
  }

  /** Hashing the result takes twice as long for each level. */
  static Set<Object> setsOfSets(int levels) {
    Set<Object> root = new HashSet<>();
    List<Set<Object>> above = List.of(root);
    for (int i = 0; i < levels; i++) {
      List<Set<Object>> level = List.of(new HashSet<>(Set.of("a")), new HashSet<>());
      above.forEach(set -> set.addAll(level));
      above = level;
    }
    return root;
  }

  static List<List<Object>> collidingLists(int count) {
    return IntStream.range(0, count).mapToObj(i -> listOf(i, -31 * i)).toList();
  }

  @Test
  void hashingIsBudgetedOnWriteAndRead() {
    List<String> colliding =
        IntStream.range(0, 2_048)
            .mapToObj(i -> Integer.toBinaryString(2_048 + i).replace("0", "Aa").replace("1", "BB"))
            .toList();
    ObjectSerializer frugal = kryoBuilder().maxHashWork(100_000).build();
    for (Object costly :
        listOf(
            setsOfSets(16),
            new HashSet<>(collidingLists(1_000)),
            Set.copyOf(colliding),
            new CopyOnWriteArraySet<>(colliding),
            new Hashtable<>(colliding.stream().collect(Collectors.toMap(key -> key, key -> 1))))) {
      byte[] bytes = KRYO.serialize(costly);
      assertThatThrownBy(() -> frugal.serialize(costly)).isInstanceOf(LimitExceededException.class);
      assertThatThrownBy(() -> frugal.deserialize(bytes))
          .isInstanceOf(LimitExceededException.class);
    }
    assertThat(frugal.copy(new HashSet<>(colliding))).hasSize(2_048);
  }
}
