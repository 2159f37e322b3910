package dev.pannier.cli.check;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * An object graph as {@link Node}s. The application's classes are read by reflection and the JDK's,
 * which are closed, through their public methods. Nothing recurses, so chains may be any length.
 */
final class Graph {
  private static final ClassValue<List<Field>> OPEN_FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return openFields(type);
        }
      };

  final List<Node> nodes = new ArrayList<>();
  final Node root;

  private final IdentityHashMap<Object, Node> known = new IdentityHashMap<>();
  private final Deque<Runnable> unexpanded = new ArrayDeque<>();

  Graph(@Nullable Object value) {
    root = nodeOf(value);
    while (!unexpanded.isEmpty()) {
      unexpanded.remove().run();
    }
  }

  private Node nodeOf(@Nullable Object value) {
    if (value == null || JdkValues.isImmutable(value)) {
      return add(new Node(value, null));
    }
    Node node = known.get(value);
    if (node == null) {
      Node created = add(new Node(labelOf(value), requiredType(value)));
      known.put(value, created);
      unexpanded.add(() -> expand(created, value));
      node = created;
    }
    node.references++;
    return node;
  }

  private Node add(Node node) {
    nodes.add(node);
    return node;
  }

  private static Object labelOf(Object value) {
    if (value instanceof Map) {
      return Map.class;
    } else if (value instanceof Set) {
      return Set.class;
    } else if (value instanceof Collection) {
      // The values of a map are a view that may come back as a list.
      boolean mapValues = Map.class.isAssignableFrom(value.getClass().getNestHost());
      return value instanceof List || mapValues ? List.class : Collection.class;
    } else if (value.getClass().isHidden()) {
      return "lambda";
    }
    Object state = JdkValues.stateOf(value);
    return state != null ? state : value.getClass();
  }

  /** A view, such as a sublist, may come back as any collection of its kind. */
  private static @Nullable Class<?> requiredType(Object value) {
    Class<?> type = value.getClass();
    boolean detail =
        type.isHidden() || (isContainer(type) && !Modifier.isPublic(type.getModifiers()));
    return detail ? null : type;
  }

  private void expand(Node node, Object value) {
    if (value instanceof Object[] array) {
      addMembers(node, Arrays.asList(array));
    } else if (value instanceof Collection<?> collection) {
      node.ordered = hasOrder(collection);
      addMembers(node, collection);
    } else if (value instanceof Map<?, ?> map) {
      node.ordered = hasOrder(map.entrySet());
      map.forEach((k, v) -> node.members.add(addEntry(add(new Node(Map.Entry.class, null)), k, v)));
    } else if (value instanceof Map.Entry<?, ?> entry) {
      addEntry(node, entry.getKey(), entry.getValue());
    } else if (value instanceof Optional<?> optional) {
      addField(node, "value", optional.orElse(null));
    } else if (value instanceof AtomicReference<?> reference) {
      addField(node, "value", reference.get());
    } else if (value instanceof Throwable failure) {
      addField(node, "message", failure.getMessage());
      addField(node, "cause", failure.getCause());
      // Cloned, since exceptions without any share one empty array.
      addField(node, "suppressed", failure.getSuppressed().clone());
      addField(node, "stackTrace", failure.getStackTrace());
    } else if (Proxy.isProxyClass(value.getClass())) {
      addField(node, "handler", Proxy.getInvocationHandler(value));
    }
    for (Field field : OPEN_FIELDS.get(value.getClass())) {
      try {
        addField(node, field.getName(), field.get(value));
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(field + " was made accessible", e);
      }
    }
  }

  private static boolean hasOrder(Collection<?> collection) {
    return collection instanceof List
        || collection.spliterator().hasCharacteristics(Spliterator.ORDERED);
  }

  private void addMembers(Node node, Collection<?> members) {
    for (Object member : members) {
      node.members.add(nodeOf(member));
    }
  }

  private Node addEntry(Node node, @Nullable Object key, @Nullable Object value) {
    addField(node, "key", key);
    addField(node, "value", value);
    return node;
  }

  private void addField(Node node, String name, @Nullable Object value) {
    node.fields.add(new Node.Edge("." + name, nodeOf(value)));
  }

  private static List<Field> openFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> c = type; c != null && !JdkValues.isJdk(c); c = c.getSuperclass()) {
      // Such a container is rebuilt from its members, and may well be laid out differently.
      if (isContainer(type) && declaresWriteReplace(c)) {
        return List.of();
      }
      for (Field field : c.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
            && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  private static boolean declaresWriteReplace(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .map(Method::getName)
        .anyMatch("writeReplace"::equals);
  }

  private static boolean isContainer(Class<?> type) {
    return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
  }
}
