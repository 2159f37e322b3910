package dev.pannier.conformance;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A graph as text: its classes, values, sharing and order, and whether its sets and maps find their
 * members. Two graphs have the same portrait if they are isomorphic and behave alike.
 *
 * <p>Members that have no order are sorted by {@code toString}, which must tell them apart.
 */
public final class Portrait {
  private static final Pattern PLAIN_VALUES =
      Pattern.compile(
          "java\\.(time\\..*|math\\..*|util\\.(UUID|Locale|Currency|Optional.+)|lang\\."
              + "(String|Boolean|Byte|Short|Character|Integer|Long|Float|Double|Class))");

  private final StringBuilder text = new StringBuilder();
  private final Map<Object, Integer> numbers = new IdentityHashMap<>();
  private final List<Object> containers = new ArrayList<>();
  private int depth;

  private Portrait(Object root) {
    draw("root", root);
  }

  public static String of(Object root) {
    return new Portrait(root).text.toString();
  }

  /** Also empties each container in turn, which shows what is read-only and what views what. */
  public static String byTakingApart(Object root) {
    Portrait portrait = new Portrait(root);
    for (Object container : portrait.containers) {
      portrait.text.append(empty(container) ? "\nemptied:" : "\nread-only:");
      for (Object other : portrait.containers) {
        portrait.text.append(' ').append(members(other).filter(Objects::nonNull).count());
      }
    }
    return portrait.text.toString();
  }

  private void draw(String name, Object value) {
    text.append('\n').append("  ".repeat(depth)).append(name).append(" = ");
    if (value == null) {
      text.append("null");
    } else if (mayBeCopied(value)) {
      text.append(value.getClass().getName()).append(' ').append(value);
    } else if (numbers.containsKey(value)) {
      text.append('#').append(numbers.get(value));
    } else {
      numbers.put(value, numbers.size());
      Class<?> type = value.getClass();
      boolean generated = type.isHidden() || Proxy.isProxyClass(type);
      text.append(generated ? Arrays.toString(type.getInterfaces()) : type.getName());
      text.append(" #").append(numbers.get(value));
      depth++;
      drawJdkState(value);
      drawFields(value);
      depth--;
    }
  }

  private static boolean mayBeCopied(Object value) {
    return value instanceof Enum || PLAIN_VALUES.matcher(value.getClass().getName()).matches();
  }

  private void drawJdkState(Object value) {
    if (value instanceof Object[] || value instanceof Collection || value instanceof Map) {
      containers.add(value);
    }
    if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        draw("element", Array.get(value, i));
      }
    } else if (value instanceof Map<?, ?> map) {
      drawMap(map);
    } else if (value instanceof Collection<?> collection) {
      drawCollection(collection);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      draw("key", entry.getKey());
      draw("value", entry.getValue());
    } else if (value instanceof Optional<?> optional) {
      draw("value", optional.orElse(null));
    } else if (value instanceof AtomicReference<?> reference) {
      draw("value", reference.get());
    } else if (value instanceof Throwable thrown) {
      draw("message", thrown.getMessage());
      draw("stack", Arrays.toString(thrown.getStackTrace()));
      draw("cause", thrown.getCause());
      Stream.of(thrown.getSuppressed()).forEach(suppressed -> draw("suppressed", suppressed));
    } else if (Proxy.isProxyClass(value.getClass())) {
      draw("handler", Proxy.getInvocationHandler(value));
    } else if (isJdk(value.getClass())) {
      draw("value", printed(value));
    }
  }

  private static String printed(Object value) {
    if (value instanceof ByteBuffer buffer) {
      byte[] content = new byte[buffer.capacity()];
      buffer.duplicate().clear().get(content);
      return buffer + " " + buffer.order() + Arrays.toString(content);
    } else if (value instanceof Calendar calendar) {
      return calendar.toInstant() + calendar.getTimeZone().getID() + calendar.getFirstDayOfWeek();
    } else if (value instanceof Date date) {
      return date.getTime() + " " + date;
    }
    return value.toString().replaceFirst("@\\p{XDigit}+$", "");
  }

  private void drawMap(Map<?, ?> map) {
    List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
    if (map instanceof SortedMap<?, ?> sorted) {
      draw("comparator", sorted.comparator());
    } else if (!(map instanceof LinkedHashMap)) {
      entries.sort(byText(Map.Entry::getKey));
    }
    for (Map.Entry<?, ?> entry : entries) {
      draw(map.containsKey(entry.getKey()) ? "key" : "lost key", entry.getKey());
      draw("value", entry.getValue());
    }
  }

  private void drawCollection(Collection<?> collection) {
    List<Object> elements = new ArrayList<>(collection);
    if (collection instanceof PriorityQueue<?> queue) {
      PriorityQueue<?> heap = new PriorityQueue<>(queue);
      elements.replaceAll(unused -> heap.poll());
    } else if (collection instanceof PriorityBlockingQueue<?> queue) {
      PriorityBlockingQueue<?> heap = new PriorityBlockingQueue<>(queue);
      elements.replaceAll(unused -> heap.poll());
    } else if (collection instanceof SortedSet<?> sorted) {
      draw("comparator", sorted.comparator());
    } else if (collection instanceof Set
        && !(collection instanceof LinkedHashSet || collection instanceof CopyOnWriteArraySet)) {
      elements.sort(byText(element -> element));
    }
    for (Object element : elements) {
      boolean lost = collection instanceof Set && !collection.contains(element);
      draw(lost ? "lost element" : "element", element);
    }
  }

  private void drawFields(Object value) {
    Class<?> type = Proxy.isProxyClass(value.getClass()) ? Object.class : value.getClass();
    for (; isOurs(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          draw(field.getName(), read(field, value));
        }
      }
    }
  }

  public static Object read(Field field, Object holder) {
    try {
      field.setAccessible(true);
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  private static <T> Comparator<T> byText(Function<T, Object> part) {
    return Comparator.comparing(member -> String.valueOf(part.apply(member)));
  }

  private static boolean isOurs(Class<?> type) {
    return !type.isArray() && type.getName().startsWith(Portrait.class.getPackageName());
  }

  private static boolean isJdk(Class<?> type) {
    return type.getModule().isNamed();
  }

  private static Stream<?> members(Object container) {
    return container instanceof Map<?, ?> map
        ? map.keySet().stream()
        : container instanceof Object[] array
            ? Stream.of(array)
            : ((Collection<?>) container).stream();
  }

  private static boolean empty(Object container) {
    try {
      if (container instanceof Map<?, ?> map) {
        map.clear();
      } else if (container instanceof Object[] array) {
        Arrays.fill(array, null);
      } else {
        ((Collection<?>) container).clear();
      }
      return true;
    } catch (UnsupportedOperationException e) {
      return false;
    }
  }
}
