package dev.pannier.maven;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;

/** Describes classes, values and sharing, so that graphs from two class loaders can be compared. */
final class Graph {
  private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
  private final StringBuilder text = new StringBuilder();

  private Graph() {}

  static String describe(Object root) throws IllegalAccessException {
    Graph graph = new Graph();
    graph.add(root);
    return graph.text.toString();
  }

  private void add(Object value) throws IllegalAccessException {
    if (value == null) {
      text.append("null ");
      return;
    }
    Class<?> type = value.getClass();
    text.append(type.getName());
    if ((value instanceof Comparable && type.getName().startsWith("java."))
        || value instanceof Enum
        || value instanceof Class) {
      text.append('=').append(value).append(' ');
      return;
    }
    Integer earlier = seen.putIfAbsent(value, seen.size());
    if (earlier != null) {
      text.append('#').append(earlier).append(' ');
      return;
    }
    text.append('(');
    if (type.isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        add(Array.get(value, i));
      }
    } else if (value instanceof Collection<?> elements) {
      for (Object element : elements) {
        add(element);
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        add(entry.getKey());
        add(entry.getValue());
      }
    } else {
      addFields(value);
    }
    text.append(")\n");
  }

  private void addFields(Object value) throws IllegalAccessException {
    for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          text.append(field.getName()).append(':');
          add(field.get(value));
        }
      }
    }
  }
}
