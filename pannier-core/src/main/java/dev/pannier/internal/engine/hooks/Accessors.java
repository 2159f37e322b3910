package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.model.Access;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells whether a subclass of a JDK class may be asked for its content. Java never asks, so an
 * override is free to load that content lazily, or to throw.
 */
public final class Accessors {
  private static final Set<String> NAMES =
      Set.of(
          "size",
          "iterator",
          "toArray",
          "entrySet",
          "sequencedEntrySet",
          "getKey",
          "getValue",
          "getCause");

  private static final ClassValue<Boolean> OVERRIDDEN =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return mayDeclare(
              type, method -> method.getParameterCount() == 0 && NAMES.contains(method.getName()));
        }
      };

  private Accessors() {}

  static boolean areTheJdks(Object object) {
    return !OVERRIDDEN.get(object.getClass());
  }

  /** Looks through the application's part of the hierarchy. */
  static boolean mayDeclare(Class<?> type, Predicate<Method> wanted) {
    try {
      for (Class<?> c = type; !Access.isJdk(c); c = c.getSuperclass()) {
        if (Arrays.stream(c.getDeclaredMethods()).anyMatch(wanted)) {
          return true;
        }
      }
      return false;
    } catch (LinkageError e) {
      // A method mentions a missing class, which does not keep the object from being stored.
      return true;
    }
  }

  /** No method tells, and trying it on the map itself would change it. */
  @SuppressWarnings({"unchecked", "NonApiType"}) // Only the clone is changed.
  public static boolean isAccessOrdered(LinkedHashMap<?, ?> map) {
    Map<Object, Object> probe = (Map<Object, Object>) map.clone();
    Object first = probe.size() < 2 ? null : probe.keySet().iterator().next();
    if (!(first instanceof String)) {
      first = false;
      probe.clear();
      probe.put(first, first);
      probe.put(true, first);
    }
    probe.put(first, first);
    return probe.keySet().iterator().next() != first;
  }
}
