package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.assertRefused;
import static dev.pannier.kryo.Fixtures.copy;
import static dev.pannier.kryo.Fixtures.listOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.kryo.Fixtures.Box;
import dev.pannier.kryo.Fixtures.Declined;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CyclesTest {

  /** Its links are read before its name, by which it is hashed and sorted. */
  static final class Node implements Comparable<Node> {
    Object links;
    final String name;

    Node(String name) {
      this.name = name;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Node node && name.equals(node.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public int compareTo(Node other) {
      return name.compareTo(other.name);
    }
  }

  record Holder(Object held) {}

  record Copying(Set<Node> nodes) {
    Copying {
      nodes = new HashSet<>(nodes);
    }
  }

  record Counting(Node node, int seen) {
    Counting {
      seen = ((Set<?>) node.links).size();
    }
  }

  @Test
  void tablesFindTheirKeysInRandomGraphs() {
    Random random = new Random(4);
    List<Supplier<Set<Node>>> tables =
        List.of(
            HashSet::new,
            TreeSet::new,
            LinkedHashSet::new,
            ConcurrentHashMap::newKeySet,
            () -> Collections.synchronizedSet(new HashSet<>()));
    for (int round = 0; round < 200; round++) {
      List<Node> nodes = IntStream.range(0, 12).mapToObj(i -> new Node("n" + i)).toList();
      for (Node node : nodes) {
        Set<Node> links = tables.get(random.nextInt(tables.size())).get();
        random.ints(random.nextInt(4), 0, nodes.size()).forEach(i -> links.add(nodes.get(i)));
        node.links = links;
      }
      List<Node> copy = copy(nodes);
      for (int i = 0; i < nodes.size(); i++) {
        Set<?> links = (Set<?>) copy.get(i).links;
        assertThat(links.containsAll((Set<?>) nodes.get(i).links)).isTrue();
        assertThat(links)
            .hasSameSizeAs((Set<?>) nodes.get(i).links)
            .allMatch(link -> copy.get(copy.indexOf(link)) == link);
      }
    }
  }

  @Test
  void recordOutsideACycleSeesItComplete() {
    Node node = new Node("a");
    node.links = new HashSet<>(Set.of(node));
    assertThat(copy(new Counting(node, 0)).seen()).isEqualTo(1);
  }

  @Test
  void cycleThroughARecordOrAnImmutableListWorksFromAPlainObject() {
    Box box = new Box(null);
    box.value = List.of(new Holder(box));
    Box copy = copy(box);
    assertThat(((Holder) ((List<?>) copy.value).get(0)).held()).isSameAs(copy);
  }

  @Test
  void referenceBackToWhatIsMadeFromItsContentsIsRefused() {
    List<Function<Object, Object>> makers =
        List.of(
            Holder::new,
            List::of,
            Optional::of,
            box -> Map.of(1, box),
            box -> Collections.unmodifiableList(listOf(box)),
            box -> new Declined("", box, null));
    for (Function<Object, Object> maker : makers) {
      Box box = new Box(null);
      box.value = maker.apply(box);
      assertRefused(box.value, "refer back to it");
    }
  }

  @Test
  void keysInACycleAreRefusedWhereTheyCannotWait() {
    Node node = new Node("a");
    node.links = Set.of(node, new Node("b"), new Node("c"));
    assertRefused(node, "cannot be hashed yet");
    node.links = new Copying(Set.of(node));
    assertRefused(node, "not yet filled");
  }

  @Test
  void listArrayAndMapMayHoldThemselves() {
    Object[] array = new Object[1];
    List<Object> list = listOf((Object) array);
    Map<String, Object> map = new HashMap<>(Map.of("list", list));
    array[0] = map;
    Object[] copy = copy(array);
    assertThat(((List<?>) ((Map<?, ?>) copy[0]).get("list")).get(0) == copy).isTrue();
  }
}
