package dev.pannier.engine;

import static dev.pannier.engine.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.LimitExceededException;
import dev.pannier.SerializationException;
import java.io.*;
import java.util.*;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class CyclesTest {
  static final class Box {
    Object content;

    Box(Object content) {
      this.content = content;
    }
  }

  record Holder(Object content) {}

  /** Hashed and ordered by a field that is read only after its pointer back. */
  static final class Member implements Comparable<Member> {
    Object group;
    List<Integer> key;

    Member(int key) {
      this.key = new ArrayList<>(List.of(key));
    }

    @Override
    public int compareTo(Member other) {
      return key.get(0).compareTo(other.key.get(0));
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Member member && Objects.equals(key, member.key);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(key);
    }
  }

  static Stream<Supplier<Collection<Member>>> keyedCollections() {
    return Stream.of(
        HashSet::new,
        LinkedHashSet::new,
        TreeSet::new,
        PriorityQueue::new,
        ConcurrentHashMap::newKeySet,
        () -> Collections.newSetFromMap(new Hashtable<>()),
        () -> Collections.synchronizedSet(new HashSet<>()));
  }

  @ParameterizedTest
  @MethodSource("keyedCollections")
  void collectionFindsAMemberThatWasOpenWhenItWasRead(Supplier<Collection<Member>> empty) {
    Collection<Member> group = empty.get();
    List<Member> members = List.of(new Member(7), new Member(3), new Member(5));
    group.addAll(members);
    members.forEach(member -> member.group = new Box(group));

    Member copy = copy(members.get(0));

    Collection<?> copiedGroup = (Collection<?>) ((Box) copy.group).content;
    assertThat(copiedGroup.size()).isEqualTo(3);
    assertThat(copiedGroup.containsAll(members)).isTrue();
    assertThat(copiedGroup).anyMatch(member -> member == copy);
  }

  @Test
  void immutableSetThatWouldLoseAMemberIsRefused() {
    Member member = new Member(7);
    member.group = Set.of(member, new Member(1), new Member(2), new Member(3));
    assertThatThrownBy(() -> copy(member))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("would not read back");
  }

  @Test
  void immutableSetOfChildrenThatPointToTheirParent() {
    Box parent = new Box(null);
    Member member = new Member(7);
    member.group = parent;
    parent.content = Set.of(member, new Member(1), new Member(2));
    assertThat(((Set<?>) copy(parent).content).contains(member)).isTrue();
  }

  static final class Parent implements Serializable {
    Set<Child> children = new HashSet<>();
    List<String> surname = List.of("s");
    transient List<Child> snapshot;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      snapshot = new ArrayList<>(children);
    }
  }

  record Child(int id, Parent parent) {
    @Override
    public int hashCode() {
      return id + parent.surname.hashCode();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Child child && child.id == id;
    }
  }

  @Test
  void hookSeesTheChildrenThatPointBack() {
    Parent parent = new Parent();
    parent.children.addAll(List.of(new Child(1, parent), new Child(2, parent)));
    Parent copy = copy(parent);
    assertThat(copy.snapshot).hasSize(2).allMatch(copy.children::contains);
  }

  static Stream<UnaryOperator<Object>> lateHolders() {
    return Stream.of(
        Holder::new,
        List::of,
        Set::of,
        value -> Map.of("k", value),
        Optional::of,
        Collections::singletonList,
        value -> new AbstractMap.SimpleEntry<>(1, value),
        value -> Collections.unmodifiableList(new ArrayList<>(List.of(value))),
        value -> Collections.synchronizedList(Arrays.asList(value, 1)),
        java.util.concurrent.atomic.AtomicReference::new);
  }

  @ParameterizedTest
  @MethodSource("lateHolders")
  void pointerBackToAnObjectThatIsBuiltLast(UnaryOperator<Object> holder) {
    Box box = new Box(null);
    box.content = holder.apply(box);
    Object[] copy = copy(new Object[] {box.content, box});
    assertThat(((Box) copy[1]).content).isSameAs(copy[0]);
  }

  @Test
  void viewThatContainsItself() {
    List<Object> list = new ArrayList<>();
    List<Object> view = Collections.unmodifiableList(list);
    list.add(new Holder(view));
    List<Object> copy = copy(view);
    assertThat(((Holder) copy.get(0)).content == copy).isTrue();
  }

  record Copying(List<Object> items) {
    Copying {
      items = new ArrayList<>(items);
    }
  }

  @Test
  void recordWhoseConstructorWouldCopyAGapIsRefused() {
    Copying record = new Copying(List.of());
    record.items.add(record);
    assertThatThrownBy(() -> Copies.SERIALIZER.serialize(record)).hasMessageContaining("A cycle");
    assertThatThrownBy(() -> Copies.SERIALIZER.serialize(record.items))
        .hasMessageContaining("A cycle");
    assertThatThrownBy(() -> Copies.SERIALIZER.serialize(record, new ByteArrayOutputStream()))
        .hasMessageContaining("A cycle");
  }

  static Stream<UnaryOperator<Object>> links() {
    return Stream.of(
        Box::new,
        next -> new Object[] {next},
        next -> new ArrayList<>(List.of(next)),
        next -> new Box(new LinkedList<>(List.of(next))),
        next -> new Box(List.of(new HashMap<>(Map.of("a", new Holder(1))), next)),
        next -> Collections.unmodifiableList(Arrays.asList(next, 1)));
  }

  @ParameterizedTest
  @MethodSource("links")
  void chainOfAnyLength(UnaryOperator<Object> link) {
    Object chain = "end";
    for (int i = 0; i < 100_000; i++) {
      chain = link.apply(chain);
    }
    byte[] bytes = Copies.SERIALIZER.serialize(chain);
    assertThat(Arrays.equals(Copies.SERIALIZER.serialize(copy(chain)), bytes)).isTrue();
  }

  @Test
  void otherNestingStopsAtTheLimitOnBothSides() {
    Object nested = new Box(null);
    for (int i = 0; i < 1000; i++) {
      nested = i % 2 == 0 ? new Holder(nested) : new HashMap<>(Map.of("k", new Box(nested)));
    }
    assertThat(copy(nested)).isInstanceOf(HashMap.class);
    Holder tooDeep = new Holder(nested);
    assertThatThrownBy(() -> Copies.SERIALIZER.serialize(tooDeep))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining("maxDepth")
        .hasMessageContaining("(at Holder.content[0].value.content")
        .hasMessageContaining(" more)");
  }

  @Test
  void mapsAndQueuesNestToTheLimitOnHalfTheUsualStack() throws Exception {
    Object nested = "end";
    for (int i = 0; i < 999; i++) {
      nested =
          i % 3 == 0
              ? Map.of("k", nested)
              : i % 3 == 1
                  ? new TreeMap<>(Map.of(i, nested))
                  : new PriorityQueue<>(List.of(new Ranked(nested)));
    }
    byte[] bytes = Copies.SERIALIZER.serialize(nested);
    FutureTask<byte[]> again =
        new FutureTask<>(() -> Copies.SERIALIZER.serialize(Copies.SERIALIZER.deserialize(bytes)));

    new Thread(null, again, "small stack", 512 * 1024).start();

    assertThat(again.get()).isEqualTo(bytes);
  }

  static final class Ranked implements Comparable<Ranked> {
    final Object content;

    Ranked(Object content) {
      this.content = content;
    }

    @Override
    public int compareTo(Ranked other) {
      return 0;
    }
  }

  @Test
  void manyObjectsStayShared() {
    List<Object> list = new ArrayList<>();
    for (int i = 0; i < 70_000; i++) {
      list.add(i % 2 == 0 ? new Date(i % 5) : new Box(null));
    }
    list.addAll(List.copyOf(list));
    List<Object> copy = copy(list);
    Set<Object> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
    distinct.addAll(copy);
    assertThat(distinct.size()).isEqualTo(70_000);
    for (int i = 0; i < 70_000; i++) {
      assertThat(copy.get(i) == copy.get(70_000 + i)).isTrue();
    }
  }
}
