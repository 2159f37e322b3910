package dev.pannier.conformance.graphs;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Builds the graph that a list of nodes describes. The first node is the root. */
final class Blueprint {
  /** Any link is valid: it wraps around, and moves on to the next node that can take its place. */
  record Node(Shape shape, List<Integer> links) {}

  private final List<Node> nodes;
  private final Object[] objects;
  private final List<Set<Integer>> edges = new ArrayList<>();
  private int current;

  Blueprint(List<Node> nodes) {
    this.nodes = nodes;
    this.objects = new Object[nodes.size()];
    for (int i = 0; i < objects.length; i++) {
      objects[i] = nodes.get(i).shape.empty(i, nodes.get(i).links.size());
      edges.add(new LinkedHashSet<>());
    }
    for (current = objects.length - 1; current >= 0; current--) {
      if (objects[current] == null) {
        objects[current] = fromContents(nodes.get(current).shape);
      }
    }
    for (current = 0; current < objects.length; current++) {
      if (nodes.get(current).shape.compareTo(Shape.RECORD) < 0) {
        fill(objects[current]);
      }
    }
  }

  Object root() {
    return objects[0];
  }

  /** Returns whether the root reaches a node of such a shape that also reaches itself. */
  boolean hasCycleThrough(Predicate<Shape> shapes) {
    return reachedFrom(0).stream()
        .anyMatch(node -> shapes.test(nodes.get(node).shape) && reachedFrom(node).contains(node));
  }

  private Set<Integer> reachedFrom(int start) {
    Set<Integer> reached = new LinkedHashSet<>(edges.get(start));
    for (int step = 0; step < objects.length; step++) {
      List.copyOf(reached).forEach(node -> reached.addAll(edges.get(node)));
    }
    return reached;
  }

  private Object fromContents(Shape shape) {
    return switch (shape) {
      case RECORD -> new Nodes.Pair(current, value(0), value(1));
      case LAMBDA -> capture(value(0));
      case PROXY ->
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {Runnable.class},
              new Nodes.Handler(value(0)));
      case OPTIONAL -> Optional.of(value(0));
      case LIST_OF -> List.copyOf(values());
      case SET_OF -> Set.copyOf(keys());
      case MAP_OF -> Map.copyOf(putEntries(new HashMap<>()));
      case SINGLETON_LIST -> Collections.singletonList(value(0));
      case SINGLETON_SET -> Collections.singleton(key(0));
      case SINGLETON_MAP -> Collections.singletonMap(key(0), value(1));
      case GUAVA_LIST -> ImmutableList.copyOf(values());
      case GUAVA_SET -> ImmutableSet.copyOf(keys());
      case GUAVA_MAP -> ImmutableMap.copyOf(putEntries(new HashMap<>()));
      case COPIES -> Collections.nCopies(2, value(0));
      case AS_LIST ->
          Arrays.asList(
              find(0, Object[].class::isInstance) instanceof Object[] shared
                  ? shared
                  : values().toArray());
      default ->
          view(shape, find(0, o -> o instanceof List || o instanceof Set || o instanceof Map));
    };
  }

  private static Object capture(Object value) {
    return (Supplier<Object> & Serializable) () -> value;
  }

  @SuppressWarnings("unchecked")
  private Object view(Shape shape, Object backing) {
    if (shape == Shape.CHECKED) {
      return backing instanceof Map
          ? Collections.checkedMap((Map<Object, Object>) backing, Object.class, Object.class)
          : backing instanceof Set
              ? Collections.checkedSet((Set<Object>) backing, Object.class)
              : Collections.checkedList(asList(backing), Object.class);
    }
    boolean locks = shape == Shape.SYNCHRONIZED;
    if (backing instanceof NavigableMap<?, ?> map) {
      return locks
          ? Collections.synchronizedNavigableMap(map)
          : Collections.unmodifiableNavigableMap(map);
    } else if (backing instanceof NavigableSet<?> set) {
      return locks
          ? Collections.synchronizedNavigableSet(set)
          : Collections.unmodifiableNavigableSet(set);
    } else if (backing instanceof Map<?, ?> map) {
      return locks ? Collections.synchronizedMap(map) : Collections.unmodifiableMap(map);
    } else if (backing instanceof Set<?> set) {
      return locks ? Collections.synchronizedSet(set) : Collections.unmodifiableSet(set);
    }
    List<Object> list = asList(backing);
    return locks ? Collections.synchronizedList(list) : Collections.unmodifiableList(list);
  }

  @SuppressWarnings("unchecked")
  private List<Object> asList(Object backing) {
    return backing instanceof List ? (List<Object>) backing : values();
  }

  @SuppressWarnings("unchecked")
  private void fill(Object object) {
    if (object instanceof Nodes.Linked linked) {
      linked.link(value(0), value(1));
    }
    if (object instanceof Nodes.Counting parent) {
      // A hook sees a set before its cycle closes, so without members that cannot be hashed yet.
      keys().stream()
          .filter(
              key -> !(key instanceof Nodes.HashedLate || key instanceof Nodes.HashedLateLeniently))
          .forEach(parent.children::add);
      parent.count = parent.children.size();
    } else if (object instanceof Object[] array) {
      Arrays.setAll(array, this::value);
    } else if (object instanceof AtomicReference) {
      ((AtomicReference<Object>) object).set(value(0));
    } else if (object instanceof Map.Entry) {
      ((Map.Entry<?, Object>) object).setValue(value(0));
    } else if (object instanceof Map) {
      putEntries((Map<Object, Object>) object);
    } else if (object instanceof Set
        || object instanceof PriorityQueue
        || object instanceof PriorityBlockingQueue) {
      ((Collection<Object>) object).addAll(keys());
    } else if (object instanceof List || object instanceof Queue) {
      ((Collection<Object>) object).addAll(values());
    }
  }

  private Map<Object, Object> putEntries(Map<Object, Object> map) {
    for (int i = 0; i < links().size(); i++) {
      map.put(key(i), value(i + 1));
    }
    return map;
  }

  private List<Object> values() {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < links().size(); i++) {
      values.add(value(i));
    }
    return values;
  }

  private List<Object> keys() {
    List<Object> keys = new ArrayList<>();
    for (int i = 0; i < links().size(); i++) {
      keys.add(key(i));
    }
    return keys;
  }

  private Object value(int link) {
    return find(link, any -> true);
  }

  private Object key(int link) {
    return find(link, Nodes.Keyed.class::isInstance);
  }

  /** Returns the first fitting object from where the link points, or else a number. */
  private Object find(int link, Predicate<Object> fits) {
    int start = link < links().size() ? links().get(link) % objects.length : objects.length;
    for (int target = start; target < objects.length; target++) {
      if (objects[target] != null && fits.test(objects[target])) {
        edges.get(current).add(target);
        return objects[target];
      }
    }
    return -1 - link;
  }

  private List<Integer> links() {
    return nodes.get(current).links;
  }
}
