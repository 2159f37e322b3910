package dev.pannier.engine;

import static dev.pannier.engine.Copies.SERIALIZER;
import static dev.pannier.engine.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import org.junit.jupiter.api.Test;

/** Containers that meet a member while it is still being read. */
final class HalfReadMembersTest {
  /** Its name is read after its holder, and until then all of them are equal. */
  static final class Member {
    Object holder;
    final Object name;

    Member(String name) {
      this.name = name;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Member member && Objects.equals(name, member.name);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(name);
    }
  }

  enum ByName implements Comparator<Member> {
    INSTANCE;

    @Override
    public int compare(Member a, Member b) {
      return Objects.toString(a.name, "").compareTo(Objects.toString(b.name, ""));
    }
  }

  static final class OwnSet extends HashSet<Object> {}

  static final class OwnMap extends HashMap<String, Object> {}

  /** Stored as a list, like the immutable sets of libraries. */
  static final class FixedSet extends AbstractSet<Object> implements Serializable {
    private final transient Set<Object> members;

    FixedSet(List<Object> members) {
      this.members = new HashSet<>(members);
    }

    @Override
    public boolean contains(Object member) {
      return members.contains(member);
    }

    @Override
    public Iterator<Object> iterator() {
      return members.iterator();
    }

    @Override
    public int size() {
      return members.size();
    }

    private Object writeReplace() {
      return new StoredSet(new ArrayList<>(members));
    }
  }

  record StoredSet(List<Object> members) implements Serializable {
    private Object readResolve() {
      return new FixedSet(members);
    }
  }

  /** Like a collection of an ORM, outside its session. */
  static final class LazySet extends AbstractSet<Object> implements Serializable {
    Object owner;

    @Override
    public Iterator<Object> iterator() {
      throw new IllegalStateException("not loaded");
    }

    @Override
    public int size() {
      throw new IllegalStateException("not loaded");
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
    }
  }

  static final class Handler implements InvocationHandler, Serializable {
    Object proxy;

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) {
      return null;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
    }
  }

  @Test
  void aSubclassOfASetThatWouldLoseAMemberIsRefused() {
    Member outer = new Member("outer");
    Member inner = new Member("inner");
    OwnSet set = new OwnSet();
    set.addAll(List.of(outer, inner));
    outer.holder = inner;
    inner.holder = set;

    assertThatThrownBy(() -> SERIALIZER.serialize(outer))
        .hasMessageContaining("would lose members");
  }

  @Test
  void aReplacedSetThatWouldMisplaceAMemberIsRefused() {
    Member member = new Member("name");
    member.holder = new FixedSet(List.of(member));

    assertThatThrownBy(() -> SERIALIZER.serialize(member)).hasMessageContaining("part of a cycle");
    assertThat((Set<?>) copy(member.holder)).hasSize(1);
  }

  @Test
  void aSetThatIsNotLoadedIsLeftAlone() {
    Member owner = new Member("owner");
    LazySet set = new LazySet();
    owner.holder = set;
    set.owner = owner;

    Member copy = copy(owner);

    assertThat(((LazySet) copy.holder).owner).isSameAs(copy);
  }

  @Test
  void anImmutableSetThatWouldMisplaceAMemberIsRefusedWhateverItsLuck() {
    for (int i = 0; i < 50; i++) {
      Member member = new Member("name " + i);
      member.holder = Set.of(member, -i, 1);

      assertThatThrownBy(() -> SERIALIZER.serialize(member)).hasMessageContaining("immutable set");
    }
  }

  @Test
  void aPriorityBlockingQueueIsOrderedWhenItsCycleCloses() {
    Member last = new Member("z");
    Queue<Member> queue = new PriorityBlockingQueue<>(2, ByName.INSTANCE);
    queue.addAll(List.of(last, new Member("a")));
    last.holder = queue;

    Queue<?> copy = (Queue<?>) copy(last).holder;

    assertThat(copy).hasSize(2);
    assertThat(((Member) copy.peek()).name).isEqualTo("a");
  }

  @Test
  void aSubclassOfAMapTakesValuesThatCannotBeHashed() {
    List<Object> holdsItself = new ArrayList<>();
    holdsItself.add(holdsItself);
    Queue<Object> queue = new ArrayBlockingQueue<>(1);
    OwnMap map = new OwnMap();
    map.put("list", holdsItself);
    map.put("queue", queue);
    queue.add(map);

    Queue<Object> copy = copy(queue);

    Map<?, ?> inner = (Map<?, ?>) copy.peek();
    assertThat(inner.get("queue") == copy).isTrue();
    assertThat(((List<?>) inner.get("list")).get(0) == inner.get("list")).isTrue();
  }

  @Test
  void aHandlerWithAHookMayHoldItsProxy() {
    Handler handler = new Handler();
    handler.proxy =
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Runnable.class}, handler);

    Object copy = copy(handler.proxy);

    assertThat(((Handler) Proxy.getInvocationHandler(copy)).proxy == copy).isTrue();
  }
}
