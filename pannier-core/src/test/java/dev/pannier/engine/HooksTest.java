package dev.pannier.engine;

import static dev.pannier.engine.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.SerializationException;
import java.io.*;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.*;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

final class HooksTest {
  static final class Plain {
    final int number;
    Object link;

    Plain(int number) {
      this.number = number;
    }
  }

  static final class Custom implements Serializable {
    Plain field = new Plain(1);
    transient Object extra;
    transient String text;
    transient boolean validated;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeInt(0x01020304);
      out.defaultWriteObject();
      out.writeUTF("t\u00e9xt");
      out.writeObject(field);
      out.write(new byte[5000]);
      out.writeObject(new Plain(2));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      assertThat(in.readShort()).isEqualTo((short) 0x0102);
      assertThatThrownBy(in::readObject)
          .isInstanceOfSatisfying(
              OptionalDataException.class, e -> assertThat(e.length).isEqualTo(2));
      assertThat(in.skipBytes(2)).isEqualTo(2);
      in.defaultReadObject();
      text = in.readUTF();
      extra = in.readObject();
      in.registerValidation(() -> validated = true, 0);
    }
  }

  @Test
  void hooksShareTheReferenceTableAndMayLeaveDataUnread() {
    List<Object> copy = copy(List.of(new Custom(), "after"));
    Custom custom = (Custom) copy.get(0);
    assertThat(custom.extra).isSameAs(custom.field);
    assertThat(custom.text).isEqualTo("t\u00e9xt");
    assertThat(custom.validated).isTrue();
    assertThat(copy.get(1)).isEqualTo("after");
  }

  static final class Persistent implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("total", long.class),
      new ObjectStreamField("unset", int.class),
      new ObjectStreamField("label", String.class)
    };
    int count = 4;
    String name = "n";

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.putFields().put("total", (long) count);
      out.putFields().put("label", name);
      out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      ObjectInputStream.GetField fields = in.readFields();
      count = (int) fields.get("total", 0L) + fields.get("unset", 9);
      name = (String) fields.get("label", null);
    }
  }

  @Test
  void serialPersistentFields() {
    assertThat(copy(new Persistent())).usingRecursiveComparison().isEqualTo(new Persistent());
  }

  public static final class External implements Externalizable {
    Object self = this;

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeObject(self);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      self = List.of(in.readObject());
    }
  }

  @Test
  void externalizableThatHoldsItself() {
    External copy = copy(new External());
    assertThat(copy.self).isEqualTo(List.of(copy));
  }

  static final class Money implements Serializable {
    final Plain amount;

    Money(Plain amount) {
      this.amount = amount;
    }

    private Object writeReplace() {
      return new MoneyForm(amount);
    }
  }

  record MoneyForm(Plain amount) implements Serializable {
    private Object readResolve() {
      return new Money(amount);
    }
  }

  @Test
  void pointerBackToAReplacedObjectGetsTheResolvedOne() {
    Money money = new Money(new Plain(5));
    money.amount.link = money;
    List<Money> copy = copy(List.of(money, money));
    assertThat(copy.get(1)).isSameAs(copy.get(0));
    assertThat(copy.get(0).amount.link).isSameAs(copy.get(0));
    byte[] bytes = Copies.SERIALIZER.serialize(money);
    assertThat(Copies.SERIALIZER.deserialize(bytes, Money.class).amount.number).isEqualTo(5);
  }

  @Test
  void replacedObjectInsideAClosedClassStaysShared() {
    Money money = new Money(new Plain(5));
    Tagged list = new Tagged();
    Collections.addAll(list, money, 1, money);
    list.tag = money;
    List<Object> copy = copy(List.of(new AtomicReference<>(money), money, list));
    assertThat(((AtomicReference<?>) copy.get(0)).get()).isSameAs(copy.get(1));
    assertThat((Tagged) copy.get(2)).containsExactly(copy.get(1), 1, copy.get(1));
    assertThat(((Tagged) copy.get(2)).tag).isSameAs(copy.get(1));
  }

  static class Base {
    List<String> items = new ArrayList<>();
    Object machinery = "from the constructor";
    int id;
  }

  static final class Derived extends Base implements Serializable {
    @SuppressWarnings("HidingField")
    int id;

    transient int scratch = 3;
  }

  @Test
  void superclassThatIsNotSerializableKeepsWhatCanBeWritten() {
    Derived derived = new Derived();
    derived.items.add("a");
    derived.id = 1;
    ((Base) derived).id = 2;
    derived.machinery = List.of(derived.items, new Plain(1), Thread.currentThread());
    Derived copy = copy(derived);
    assertThat(copy.items).containsExactly("a");
    assertThat(copy.machinery).isEqualTo("from the constructor");
    assertThat(List.of(copy.id, ((Base) copy).id, copy.scratch)).containsExactly(1, 2, 0);
  }

  static final class SavesItsBase extends Base implements Serializable {
    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(items.get(0));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      items.add((String) in.readObject());
    }
  }

  @Test
  void hookThatSavesTheSuperclassDoesNotDoubleIt() {
    SavesItsBase value = new SavesItsBase();
    value.items.add("a");
    assertThat(copy(value).items).containsExactly("a");
  }

  static final class Failure extends Exception {
    final Plain detail;

    Failure(String message, Throwable cause, Plain detail) {
      super(message, cause);
      this.detail = detail;
    }
  }

  @Test
  void exceptionKeepsEverything() {
    Failure failure =
        new Failure("m", new IOException("io", new IllegalStateException("s")), new Plain(7));
    failure.addSuppressed(new UncheckedIOException(new EOFException()));
    failure.detail.link = failure;
    Failure copy = copy(failure);
    assertThat(printed(copy)).isEqualTo(printed(failure));
    assertThat(copy.getStackTrace()).isEqualTo(failure.getStackTrace());
    assertThat(copy.detail.link).isSameAs(copy);
    assertThat(copy(new Exception()).initCause(failure)).hasCause(failure);
  }

  private static String printed(Throwable throwable) {
    StringWriter text = new StringWriter();
    throwable.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  static final class Tagged extends ArrayList<Object> {
    Object tag;
  }

  static final class Names extends HashSet<Object> {
    String tag = "t";
  }

  static final class Cache extends LinkedHashMap<Object, Object> {
    final int capacity;

    Cache(int capacity) {
      super(4, 0.75f, true);
      this.capacity = capacity;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
      return size() > capacity;
    }
  }

  @Test
  void subclassesOfCollections() {
    Tagged list = new Tagged();
    list.tag = new Plain(1);
    Collections.addAll(list, list.tag, null, "a", String.class, List.of(1), list.tag);
    Tagged listCopy = copy(list);
    assertThat(listCopy)
        .containsExactly(listCopy.tag, null, "a", String.class, List.of(1), listCopy.tag);

    Names names = new Names();
    names.add("a");
    assertThat(copy(names)).containsExactly("a");
    assertThat(copy(names).tag).isEqualTo("t");

    Cache cache = new Cache(2);
    cache.put(1, 1);
    cache.put(2, 2);
    Cache cacheCopy = copy(cache);
    assertThat(cacheCopy.get(1)).isEqualTo(1);
    cacheCopy.put(3, 3);
    assertThat(cacheCopy.keySet()).containsExactly(1, 3);
  }

  record Answer(int value) implements InvocationHandler {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return value;
    }
  }

  @Test
  void proxiesAndLambdas() {
    Class<?>[] interfaces = {IntSupplier.class};
    Object proxy = Proxy.newProxyInstance(getClass().getClassLoader(), interfaces, new Answer(4));
    assertThat(((IntSupplier) copy(proxy)).getAsInt()).isEqualTo(4);
    Plain captured = new Plain(6);
    Supplier<Plain> lambda = (Supplier<Plain> & Serializable) () -> captured;
    List<Object> copy = copy(List.of(lambda, captured));
    assertThat(((Supplier<?>) copy.get(0)).get()).isSameAs(copy.get(1));
  }

  static final class Careful implements Serializable {
    transient Object value;

    Careful(Object value) {
      this.value = value;
    }

    @SuppressWarnings("CatchingUnchecked")
    private void writeObject(ObjectOutputStream out) throws IOException {
      try {
        out.writeObject(value);
      } catch (Exception e) {
        out.writeObject("instead");
      }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      value = in.readObject();
    }
  }

  @Test
  void hookMayRecoverOnlyWhileNothingIsHalfWritten() {
    assertThat(copy(new Careful(Thread.currentThread())).value).isEqualTo("instead");
    assertThatThrownBy(() -> copy(new Careful(List.of(1, Thread.currentThread()))))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("java.lang.Thread cannot be stored");
  }

  static final class Reusing implements Serializable {
    transient List<Integer> seen;

    private void writeObject(ObjectOutputStream out) throws IOException {
      int[] buffer = new int[1];
      for (buffer[0] = 0; buffer[0] < 100; buffer[0]++) {
        out.writeUnshared(buffer);
      }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      seen = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        seen.add(((int[]) in.readUnshared())[0]);
      }
    }
  }

  @Test
  void unsharedObjectsAreWrittenEachTime() {
    assertThat(copy(new Reusing()).seen).hasSize(100).doesNotHaveDuplicates();
  }

  @Test
  void hooksNestAsDeepAsJavaCan() {
    Object nested = null;
    for (int i = 0; i < 500; i++) {
      nested = new Careful(nested);
    }
    int depth = 0;
    for (Object next = copy(nested); next instanceof Careful link; next = link.value) {
      depth++;
    }
    assertThat(depth).isEqualTo(500);
  }
}
