package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.KRYO;
import static dev.pannier.kryo.Fixtures.assertRefused;
import static dev.pannier.kryo.Fixtures.copy;
import static dev.pannier.kryo.Fixtures.listOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.kryo.Fixtures.Box;
import java.io.Externalizable;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ClassesTest {

  static class Parent {
    private final String name;

    Parent(String name) {
      this.name = name;
    }
  }

  static final class Child extends Parent {
    private final String name;
    private final long number;

    Child(String inherited, String own, long number) {
      super(inherited);
      this.name = own;
      this.number = number;
    }
  }

  @Test
  void finalAndShadowedFieldsNeedNoConstructor() {
    Child copy = copy(new Child("parent", "child", 5));
    assertThat(((Parent) copy).name).isEqualTo("parent");
    assertThat(copy.name).isEqualTo("child");
    assertThat(copy.number).isEqualTo(5);
  }

  static final class Cached {
    transient List<String> cache = new ArrayList<>();
    String note = "initial";
  }

  @Test
  void constructorSetsTransientFieldsButAStoredNullWins() {
    Cached cached = new Cached();
    cached.cache.add("a");
    cached.note = null;
    Cached copy = copy(cached);
    assertThat(copy.cache).isEmpty();
    assertThat(copy.note).isNull();
  }

  private static Supplier<String> capturing(String text) {
    return new Supplier<>() {
      @Override
      public String get() {
        return text;
      }
    };
  }

  static final class Range extends AbstractList<Integer> {
    private final int size;

    Range(int size) {
      this.size = size;
    }

    @Override
    public Integer get(int index) {
      return index;
    }

    @Override
    public int size() {
      return size;
    }
  }

  @Test
  void anonymousClassesAndOwnCollectionsGoByTheirFields() {
    assertThat(copy(capturing("kept")).get()).isEqualTo("kept");
    assertThat(copy(new Range(2))).isExactlyInstanceOf(Range.class).containsExactly(0, 1);
  }

  @Test
  void sharedObjectsStayShared() {
    Date date = new Date();
    int[] array = {1};
    List<Object> copy = copy(listOf(date, array, date, array, new Date(date.getTime())));
    assertThat(copy.get(0)).isSameAs(copy.get(2)).isNotSameAs(copy.get(4));
    assertThat(copy.get(1)).isSameAs(copy.get(3));
  }

  static final class Stateless {
    static final Stateless INSTANCE = new Stateless();

    private Stateless() {}
  }

  static final class Stateful {
    static final Stateful INSTANCE = new Stateful();
    int count;

    private Stateful() {}
  }

  @Test
  void singletonStaysOneOrIsRefused() {
    assertThat(copy(Stateless.INSTANCE)).isSameAs(Stateless.INSTANCE);
    assertRefused(Stateful.INSTANCE, "singleton with state");
  }

  static class Rebuilding implements Serializable {
    private void readObject(ObjectInputStream in) {}
  }

  static final class InheritsHook extends Rebuilding {}

  static final class Writing implements Serializable {
    private void writeObject(ObjectOutputStream out) {}
  }

  static final class Resolving implements Serializable {
    private Object readResolve() {
      return this;
    }
  }

  record Replacing() implements Serializable {
    private Object writeReplace() {
      return this;
    }
  }

  static final class Listed implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {};
  }

  public static final class External implements Externalizable {
    @Override
    public void writeExternal(ObjectOutput out) {}

    @Override
    public void readExternal(ObjectInput in) {}
  }

  static final class Tagged extends ArrayList<String> {
    String tag;
  }

  static final class OwnDate extends Date {}

  @Test
  void hooksAndSubclassesOfJdkClassesAreRefused() {
    assertRefused(new InheritsHook(), "readObject");
    assertRefused(new Writing(), "writeObject");
    assertRefused(new Resolving(), "readResolve");
    assertRefused(new Replacing(), "writeReplace");
    assertRefused(new Listed(), "serialPersistentFields");
    assertRefused(new External(), "writeExternal");
    assertRefused(new Tagged(), "extends java.util.ArrayList");
    assertRefused(new OwnDate(), "extends java.util.Date");
    assertRefused(
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Runnable.class},
            (proxy, method, arguments) -> null),
        "generated at run time");
  }

  @Test
  void refusalSaysWhatWhereAndWhatToDo() {
    assertThatThrownBy(
            () -> KRYO.serialize(new Box(new HashMap<>(Map.of("secret", new Rebuilding())))))
        .hasMessage(
            "The \"kryo\" format cannot write this dev.pannier.kryo.ClassesTest$Rebuilding: Kryo would ignore its readObject. Use the"
                + " native format, format(\"pannier\"), or register a Kryo serializer with KryoFormat.builder() (at Box.value[0].value)");
  }
}
