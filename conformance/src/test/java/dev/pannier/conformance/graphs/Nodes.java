package dev.pannier.conformance.graphs;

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
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The application's classes in a random graph. Each has a trait that serializers trip over. */
final class Nodes {
  private Nodes() {}

  /** Can be a key: neither its hash code nor its text depends on what it points to. */
  interface Keyed {
    int id();
  }

  /** Has pointers that are set after it is made, so it can close a cycle. */
  interface Linked {
    void link(Object left, Object right);
  }

  enum ById implements Comparator<Object> {
    INSTANCE;

    @Override
    public int compare(Object a, Object b) {
      return Integer.compare(rank(a), rank(b));
    }

    private static int rank(Object key) {
      return key instanceof Keyed keyed ? keyed.id() : (Integer) key;
    }
  }

  static final class NotSerializable implements Linked {
    private Object left;
    private Object right;

    @Override
    public void link(Object left, Object right) {
      this.left = left;
      this.right = right;
    }
  }

  static class HashedByIdentity implements Keyed, Linked, Serializable {
    final int id;
    Object left;
    Object right;

    HashedByIdentity(int id) {
      this.id = id;
    }

    @Override
    public int id() {
      return id;
    }

    @Override
    public void link(Object left, Object right) {
      this.left = left;
      this.right = right;
    }

    @Override
    public String toString() {
      return "node " + id;
    }
  }

  static class HashedById extends HashedByIdentity {
    HashedById(int id) {
      super(id);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof HashedById node && id() == node.id();
    }

    @Override
    public int hashCode() {
      return id();
    }
  }

  /** Hashed by a field that is read after its pointers, so it throws while it is half-read. */
  static final class HashedLate extends HashedById {
    private final Set<Integer> ids = new HashSet<>();

    HashedLate(int id) {
      super(id);
      ids.add(id);
    }

    @Override
    public int id() {
      return ids.iterator().next();
    }
  }

  /** Like {@link HashedLate}, but all half-read ones are equal. */
  static final class HashedLateLeniently extends HashedByIdentity {
    private final Object name;

    HashedLateLeniently(int id) {
      super(id);
      this.name = "name " + id;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof HashedLateLeniently node && Objects.equals(name, node.name);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(name);
    }
  }

  static final class Hooked extends HashedById {
    private transient Object extra;

    Hooked(int id) {
      super(id);
    }

    @Override
    public void link(Object left, Object right) {
      this.left = left;
      this.extra = right;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(id);
      out.writeObject(extra);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      if (in.readInt() != id) {
        throw new IOException("The hook got other bytes than it wrote");
      }
      extra = in.readObject();
    }
  }

  static final class PutsFields implements Linked, Serializable {
    private Object left;
    private Object right;

    @Override
    public void link(Object left, Object right) {
      this.left = left;
      this.right = right;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.putFields().put("left", right);
      out.putFields().put("right", left);
      out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      ObjectInputStream.GetField fields = in.readFields();
      link(fields.get("right", null), fields.get("left", null));
    }
  }

  /** Looks into a set of its own when it is read. */
  static final class Counting implements Serializable {
    final Set<Object> children = new LinkedHashSet<>();
    transient int count;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      count = children.size();
    }
  }

  static final class ResolvesToItself extends HashedById {
    ResolvesToItself(int id) {
      super(id);
    }

    private Object readResolve() {
      return this;
    }
  }

  static final class Constant implements Serializable {
    static final Constant INSTANCE = new Constant();

    private Object readResolve() {
      return INSTANCE;
    }
  }

  static final class Replaced extends HashedById {
    Replaced(int id) {
      super(id);
    }

    private Object writeReplace() {
      return new StandIn(id, left, right);
    }
  }

  private static final class StandIn implements Serializable {
    private final int id;
    private final Object left;
    private final Object right;

    StandIn(int id, Object left, Object right) {
      this.id = id;
      this.left = left;
      this.right = right;
    }

    private Object readResolve() {
      Replaced node = new Replaced(id);
      node.link(left, right);
      return node;
    }
  }

  public static final class External implements Linked, Externalizable {
    private Object left;
    private Object right;

    @Override
    public void link(Object left, Object right) {
      this.left = left;
      this.right = right;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeObject(left);
      out.writeUTF("between");
      out.writeObject(right);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      left = in.readObject();
      in.readUTF();
      right = in.readObject();
    }
  }

  record Pair(int id, Object left, Object right) implements Keyed, Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Pair pair && id == pair.id;
    }

    @Override
    public int hashCode() {
      return id;
    }

    @Override
    public String toString() {
      return "pair " + id;
    }
  }

  static final class Failure extends Exception implements Linked {
    private Object detail;

    Failure(int id) {
      super("failure " + id);
      setStackTrace(new StackTraceElement[] {new StackTraceElement("a.B", "c", "B.java", id)});
    }

    @Override
    public void link(Object left, Object right) {
      detail = left;
      if (right instanceof Throwable cause && cause != this) {
        initCause(cause);
      }
      if (left instanceof Throwable suppressed && suppressed != this) {
        addSuppressed(suppressed);
      }
    }
  }

  static final class Handler implements InvocationHandler, Serializable {
    private final Object target;

    Handler(Object target) {
      this.target = target;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return switch (method.getName()) {
        case "hashCode" -> System.identityHashCode(proxy);
        case "equals" -> proxy == arguments[0];
        default -> null;
      };
    }
  }

  static final class OwnList extends ArrayList<Object> implements Linked {
    private Object owner;

    @Override
    public void link(Object left, Object right) {
      owner = right;
    }
  }

  static final class OwnSet extends HashSet<Object> implements Linked {
    private Object owner;

    @Override
    public void link(Object left, Object right) {
      owner = right;
    }
  }

  static final class OwnMap extends HashMap<Object, Object> implements Linked {
    private Object owner;

    @Override
    public void link(Object left, Object right) {
      owner = right;
    }
  }

  static final class OwnSortedMap extends TreeMap<Object, Object> {
    OwnSortedMap() {
      super(ById.INSTANCE);
    }
  }
}
