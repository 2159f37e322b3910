package dev.pannier.conformance.samples;

import dev.pannier.Codec;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The classes in the stored samples. Their names and fields are in those bytes: keep them. */
final class Models {
  private Models() {}

  static class Entity {
    long id = 7;
  }

  static final class AllFields extends Entity {
    boolean flag = true;
    byte tiny = -2;
    char letter = 'é';
    short small = -300;
    int number = 1 << 20;
    long large = 1L << 40;
    float single = 1.5f;
    double precise = -0.1;
    String aNameOfSixteenOrMoreLetters = "text";
    List<String> generic = new ArrayList<>(List.of("a"));
    Object self = this;
  }

  record Point(int x, String label, Object next) {}

  enum Suit {
    HEARTS,
    SPADES {}
  }

  static final class Member {
    final Set<Member> friends = new HashSet<>();
    final Object name;

    Member(String name) {
      this.name = name;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Member member && name.equals(member.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public String toString() {
      return (String) name;
    }
  }

  static class Unserializable {
    /** Cannot be written, so it is absent and keeps its initial value. */
    final ThreadLocal<String> local = new ThreadLocal<>();

    int kept = 1;
  }

  static final class Hooked extends Unserializable implements Serializable {
    private static final long serialVersionUID = 1234567890123L;

    String name = "hooked";
    transient Object extra;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeUTF("bytes");
      out.writeObject(extra);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      in.readUTF();
      extra = in.readObject();
    }
  }

  public static final class External implements Externalizable {
    private static final long serialVersionUID = 1;

    Object content;

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeInt(1);
      out.writeObject(content);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      in.readInt();
      content = in.readObject();
    }
  }

  record Replaced(String text) implements Serializable {
    private Object writeReplace() {
      return new StandIn(text);
    }
  }

  record StandIn(String text) implements Serializable {
    private Object readResolve() {
      return new Replaced(text);
    }
  }

  record Coded(int number, Object content) {}

  static final class CodedCodec implements Codec<Coded> {
    @Override
    public void write(Coded value, ObjectOutput out) throws IOException {
      out.writeInt(value.number);
      out.writeObject(value.content);
    }

    @Override
    public Coded read(ObjectInput in) throws IOException, ClassNotFoundException {
      return new Coded(in.readInt(), in.readObject());
    }
  }

  /** What Scala compiles an {@code object} to. */
  @SuppressWarnings("IdentifierName")
  static final class Only$ {
    static final Only$ MODULE$ = new Only$();
  }

  record Handler(String answer) implements InvocationHandler {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return method.getReturnType() == int.class ? (Object) 0 : answer;
    }
  }

  static final class Failure extends Exception {
    final int code = Integer.parseInt("7");

    Failure(Throwable cause) {
      super("failed", cause);
    }
  }

  static final class OwnList extends ArrayList<String> {
    private static final long serialVersionUID = 1;
  }

  static final class OwnMap extends HashMap<String, Object> {
    String name = "own";
  }

  static final class Before {
    int widened = 1;
    long narrowed = 2;
    Integer unboxed = 3;
    List<Object> retyped = new ArrayList<>(List.of("a"));
    Object removed;
    Object shared;
  }

  static final class After {
    long widened;
    short narrowed;
    int unboxed;
    List<String> retyped;
    Object shared;
    String added = "initial";
  }
}
