package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.KRYO;
import static dev.pannier.kryo.Fixtures.copy;
import static dev.pannier.kryo.Fixtures.listOf;
import static dev.pannier.kryo.Fixtures.replace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.FormerName;
import dev.pannier.IncompatibleClassException;
import dev.pannier.ReadListener;
import dev.pannier.RetiredFields;
import dev.pannier.UnavailableClassException;
import dev.pannier.kryo.Fixtures.Point;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Each case writes a class named ...V1, and reads the message as if it named ...V2. */
class ChangedClassesTest {
  private final List<String> skipped = new ArrayList<>();

  private <T> T readAs(Class<T> type, Object old) {
    ReadListener listener =
        new ReadListener() {
          @Override
          public void fieldSkipped(Class<?> owner, String field) {
            skipped.add(owner.getSimpleName() + "." + field);
          }
        };
    return KRYO.deserialize(replace(KRYO.serialize(old), "V1", "V2"), type, null, listener);
  }

  record NameV1(String last, int gone) {}

  record NameV2(String first, long age, String last) {}

  @Test
  void recordGainsAndLosesComponents() {
    assertThat(readAs(NameV2.class, new NameV1("Ito", 1))).isEqualTo(new NameV2(null, 0, "Ito"));
    assertThat(skipped).containsExactly("NameV2.gone");
  }

  static final class OrderV1 {
    Object early;
    Object late;
    int retired;
    String title = "kept";
  }

  @RetiredFields("retired")
  static final class OrderV2 {
    String added = "initial";
    Object late;

    @FormerName("title")
    String heading;
  }

  private static OrderV1 order(Object early, Object late) {
    OrderV1 order = new OrderV1();
    order.early = early;
    order.late = late;
    return order;
  }

  @Test
  void laterFieldKeepsWhatARemovedFieldShared() {
    List<Object> shared = listOf(new Point(1, "a"));
    OrderV2 order = readAs(OrderV2.class, order(shared, shared));
    assertThat(order.late).isEqualTo(shared);
    assertThat(order.added).isEqualTo("initial");
    assertThat(order.heading).isEqualTo("kept");
    assertThat(skipped).containsExactly("OrderV2.early");
  }

  record GoneV1(long number, Object inside) {}

  enum GoneKindV1 {
    A
  }

  static final class GoneErrorV1 extends Exception {}

  @Test
  void fieldIsRemovedTogetherWithItsClasses() {
    String text = "shared text";
    Object early =
        listOf(
            new GoneV1(1, text),
            new GoneV1[] {new GoneV1(2, new Point(1, "a"))},
            GoneV1.class,
            EnumSet.of(GoneKindV1.A),
            Set.of(new GoneV1(3, null)),
            new TreeMap<>(Map.of(GoneKindV1.A, 1)),
            new GoneErrorV1());
    assertThat(readAs(OrderV2.class, order(early, listOf(text, new Point(2, "b")))).late)
        .isEqualTo(listOf(text, new Point(2, "b")));
  }

  @Test
  void sharingWhatLostAClassIsAnError() {
    List<Object> shared = listOf(new GoneV1(1, null));
    for (Object late : listOf(shared, shared.get(0), new GoneV1(2, null))) {
      assertThatThrownBy(() -> readAs(OrderV2.class, order(shared, late)))
          .isInstanceOf(UnavailableClassException.class)
          .hasMessageContaining("GoneV2");
    }
  }

  record NumbersV1(int widened, long narrowed, Object unboxed, int boxed, double shortened) {}

  record NumbersV2(long widened, short narrowed, int unboxed, Long boxed, float shortened) {}

  @Test
  void numbersAreConvertedOnlyWhereTheyFit() {
    assertThat(readAs(NumbersV2.class, new NumbersV1(-1, 2, 3, 4, 0.5)))
        .isEqualTo(new NumbersV2(-1, (short) 2, 3, 4L, 0.5f));
    Map.of(
            new NumbersV1(0, 1L << 40, 0, 0, 0), "narrowed",
            new NumbersV1(0, 0, null, 0, 0), "unboxed",
            new NumbersV1(0, 0, "1099", 0, 0), "unboxed",
            new NumbersV1(0, 0, 0, 0, 0.1), "shortened")
        .forEach(
            (old, field) ->
                assertThatThrownBy(() -> readAs(NumbersV2.class, old))
                    .isInstanceOf(IncompatibleClassException.class)
                    .hasMessageContaining("NumbersV2." + field)
                    .hasMessageNotContaining("1099"));
  }

  static final class TypedV1 {
    Object plain;
    List<Object> generic;
  }

  static final class TypedV2 {
    Date plain;
    Collection<Long> generic;
  }

  @Test
  void valueOfAnotherTypeNeverEntersAField() {
    TypedV1 old = new TypedV1();
    old.generic = listOf(1L);
    assertThat(readAs(TypedV2.class, old).generic).containsExactly(1L);
    old.generic = listOf("a");
    assertThatThrownBy(() -> readAs(TypedV2.class, old))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("TypedV2.generic");
    old.generic = null;
    old.plain = "a";
    assertThatThrownBy(() -> readAs(TypedV2.class, old))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("TypedV2.plain");
  }

  enum SizeV1 {
    SMALL,
    LARGE,
    HUGE,
    TINY
  }

  enum SizeV2 {
    MEDIUM,
    @FormerName("HUGE")
    GIANT,
    LARGE,
    SMALL
  }

  @Test
  void enumsMatchByName() {
    assertThat(readAs(SizeV2.class, SizeV1.SMALL)).isEqualTo(SizeV2.SMALL);
    assertThat(readAs(SizeV2.class, SizeV1.HUGE)).isEqualTo(SizeV2.GIANT);
    assertThatThrownBy(() -> readAs(SizeV2.class, SizeV1.TINY))
        .isInstanceOf(IncompatibleClassException.class)
        .hasMessageContaining("TINY");
  }

  static class Base {
    String name;
  }

  static final class MovedV1 {
    String name = "own";
  }

  static final class MovedV2 extends Base {}

  static final class ShadowV1 {
    String name = "own";
  }

  @SuppressWarnings("HidingField")
  static final class ShadowV2 extends Base {
    String name;
  }

  @Test
  void fieldsAreFollowedThroughTheHierarchy() {
    assertThat(readAs(MovedV2.class, new MovedV1()).name).isEqualTo("own");
    ShadowV2 shadow = readAs(ShadowV2.class, new ShadowV1());
    assertThat(shadow.name).isEqualTo("own");
    assertThat(((Base) shadow).name).isNull();
  }

  record KeyV1(int kept, int gone) {}

  record KeyV2(int kept) {}

  enum KindV1 {
    A
  }

  static final class KindV2 {}

  @Test
  void changesThatWouldLoseDataAreErrors() {
    assertThatThrownBy(
            () -> readAs(Set.class, new HashSet<>(Set.of(new KeyV1(1, 1), new KeyV1(1, 2)))))
        .isInstanceOf(IncompatibleClassException.class);
    assertThatThrownBy(() -> readAs(Object.class, KindV1.A))
        .isInstanceOf(IncompatibleClassException.class);
  }

  static final class FailureV1 extends Exception {
    int code = 4;
    String gone = "a";
  }

  static final class FailureV2 extends Exception {
    int code;
    String added;
  }

  @Test
  void exceptionGainsAndLosesFields() {
    assertThat(readAs(FailureV2.class, new FailureV1()).code).isEqualTo(4);
    assertThat(skipped).containsExactly("FailureV2.gone");
  }

  static final class LineV1 {
    int count = 3;
  }

  /** As the Maven plugin leaves a class. */
  static class LineV2 implements KryoSerializable {
    private static final boolean pannier$kryo = true;
    int count;

    @Override
    public void write(Kryo kryo, Output output) {
      throw new AssertionError();
    }

    @Override
    public void read(Kryo kryo, Input input) {
      throw new AssertionError();
    }
  }

  static final class NotRewritten extends LineV2 {
    String own = "a";
  }

  record PairV1(int left) {}

  @DefaultSerializer(Pair$PannierKryoSerializer.class)
  record PairV2(int left) {}

  public abstract static class Pair$PannierKryoSerializer extends Serializer<PairV2> {}

  @Test
  void rewritingAClassChangesNoByte() {
    LineV2 line = readAs(LineV2.class, new LineV1());
    assertThat(line.count).isEqualTo(3);
    assertThat(KRYO.serialize(line)).isEqualTo(replace(KRYO.serialize(new LineV1()), "V1", "V2"));
    assertThat(KRYO.serialize(new PairV2(1)))
        .isEqualTo(replace(KRYO.serialize(new PairV1(1)), "V1", "V2"));
    assertThat(copy(new NotRewritten()).own).isEqualTo("a");
  }
}
