package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.model.Access;
import java.lang.reflect.Method;
import java.util.Set;

/**
 * Tells whether a subclass of a JDK class may be asked for its content. Java never asks, so an
 * override is free to load that content lazily, or to throw.
 */
final class Accessors {
  private static final Set<String> NAMES =
      Set.of("size", "iterator", "toArray", "entrySet", "getKey", "getValue", "getCause");

  private static final ClassValue<Boolean> OVERRIDDEN =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return overrides(type);
          } catch (LinkageError e) {
            // A method mentions a class that is missing, which does not keep the object from being
            // stored.
            return true;
          }
        }
      };

  private static boolean overrides(Class<?> type) {
    for (Class<?> c = type; !Access.isJdk(c); c = c.getSuperclass()) {
      for (Method method : c.getDeclaredMethods()) {
        if (method.getParameterCount() == 0 && NAMES.contains(method.getName())) {
          return true;
        }
      }
    }
    return false;
  }

  private Accessors() {}

  static boolean areTheJdks(Object object) {
    return !OVERRIDDEN.get(object.getClass());
  }
}
