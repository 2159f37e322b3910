package dev.pannier.storage.internal;

import dev.pannier.SerializationException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a value came through a change of format whole.
 *
 * <p>It walks three graphs in step: two reads of the old bytes, and one of the new. Whatever the
 * two old reads agree on, the new one must agree on too. What they do not agree on, such as the
 * order of objects that are hashed by identity, says nothing about the format. Open classes are
 * compared by their fields, since {@code equals} often looks at an id alone; closed ones by their
 * contents or by {@code equals}.
 */
final class Likeness {
  private record Triple(
      @Nullable Object old, @Nullable Object twin, @Nullable Object copy, String where) {}

  private final Deque<Triple> pending = new ArrayDeque<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Class<?>, List<Field>> fields = new HashMap<>();

  private Likeness() {}

  static void check(@Nullable Object old, @Nullable Object twin, @Nullable Object copy) {
    Likeness likeness = new Likeness();
    likeness.pending.add(new Triple(old, twin, copy, "the value"));
    while (!likeness.pending.isEmpty()) {
      likeness.compare(likeness.pending.removeLast());
    }
  }

  private void compare(Triple triple) {
    Object old = triple.old;
    Object twin = triple.twin;
    Object copy = triple.copy;
    String where = triple.where;
    if (old == null || twin == null || old.getClass() != twin.getClass()) {
      require(old != null || twin != null || copy == null, where);
      return;
    }
    if (copy == null) {
      throw differs(where);
    }
    Class<?> type = old.getClass();
    if (type.isHidden()) {
      return; // Each read of a lambda may give it another class.
    }
    if (isSame(old, twin) || (type.isArray() && type.getComponentType().isPrimitive())) {
      require(!Objects.deepEquals(old, twin) || Objects.deepEquals(old, copy), where);
      return;
    }
    List<Field> open = fields.computeIfAbsent(type, Likeness::openFields);
    List<?> contents = contents(old);
    if (open.isEmpty() && contents == null) {
      require(!old.equals(twin) || old.equals(copy), where);
    } else if (seen.add(old)) {
      require(open.isEmpty() || type == copy.getClass(), where);
      for (Field field : open) {
        String name = field.getDeclaringClass().getName() + "." + field.getName();
        pending.add(new Triple(get(field, old), get(field, twin), get(field, copy), name));
      }
      if (contents != null) {
        compareContents(contents, old, twin, copy, where);
      }
    }
  }

  private void compareContents(List<?> olds, Object old, Object twin, Object copy, String where) {
    List<?> twins = contents(twin);
    List<?> copies = contents(copy);
    if (twins == null || twins.size() != olds.size()) {
      return;
    }
    if (copies == null || copies.size() != olds.size()) {
      throw differs(where);
    }
    if (old instanceof Map<?, ?> map
        && twin instanceof Map<?, ?> twinMap
        && copy instanceof Map<?, ?> copyMap) {
      for (Object key : olds) {
        if (twinMap.containsKey(key)) {
          require(copyMap.containsKey(key), where);
          pending.add(new Triple(map.get(key), twinMap.get(key), copyMap.get(key), where));
        }
      }
    } else if (old instanceof Set<?>
        && twin instanceof Set<?> twinSet
        && copy instanceof Set<?> copySet) {
      Map<Object, Object> twinMembers = byThemselves(twins);
      Map<Object, Object> copyMembers = byThemselves(copies);
      for (Object member : olds) {
        if (twinSet.contains(member)) {
          require(copySet.contains(member), where);
          pending.add(new Triple(member, twinMembers.get(member), copyMembers.get(member), where));
        }
      }
    } else {
      for (int i = 0; i < olds.size(); i++) {
        pending.add(new Triple(olds.get(i), twins.get(i), copies.get(i), where));
      }
    }
  }

  private static Map<Object, Object> byThemselves(List<?> members) {
    Map<Object, Object> map = new HashMap<>();
    members.forEach(member -> map.put(member, member));
    return map;
  }

  /** Returns the elements of a container, or the keys of a map; null for anything else. */
  private static @Nullable List<?> contents(Object value) {
    if (value instanceof Object[] array) {
      return Arrays.asList(array);
    }
    if (value instanceof Optional<?> optional) {
      return optional.stream().toList();
    }
    if (value instanceof Map<?, ?> map) {
      return new ArrayList<>(map.keySet());
    }
    return value instanceof Collection<?> collection ? new ArrayList<>(collection) : null;
  }

  private static List<Field> openFields(Class<?> type) {
    List<Field> open = new ArrayList<>();
    // A container's other fields may hold its table, whose shape differs with the same contents.
    boolean container = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);

    for (Class<?> layer = type; layer != null; layer = layer.getSuperclass()) {
      for (Field field : layer.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
            && layer.getClassLoader() != null
            && (!container || isScalar(field.getType()))
            && field.trySetAccessible()) {
          open.add(field);
        }
      }
    }
    return open;
  }

  private static boolean isScalar(Class<?> type) {
    return type == String.class || type.isEnum() || Number.class.isAssignableFrom(type);
  }

  private static @Nullable Object get(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Constants and singletons come back as themselves.
  private static boolean isSame(Object old, Object twin) {
    return old == twin;
  }

  private static void require(boolean alike, String where) {
    if (!alike) {
      throw differs(where);
    }
  }

  private static SerializationException differs(String where) {
    return new SerializationException(
        "The new form does not read back the same: " + where + " differs");
  }
}
