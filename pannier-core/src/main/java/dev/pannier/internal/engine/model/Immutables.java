package dev.pannier.internal.engine.model;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.util.Currency;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/** Tells from declarations alone which classes are values that cannot change or hold a cycle. */
public final class Immutables {
  private static final Set<Class<?>> JDK_VALUES =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigInteger.class,
          BigDecimal.class,
          UUID.class,
          URI.class,
          File.class,
          Locale.class,
          Currency.class);

  private static final ClassValue<Boolean> IMMUTABLE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isImmutable(type, new HashSet<>());
        }
      };

  private static final ClassValue<Boolean> HOLDS_ONLY_IMMUTABLES =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !type.isArray() && hasImmutableFields(type, false, new HashSet<>());
        }
      };

  private Immutables() {}

  /** Returns whether this is a JDK value, or a final class with {@code equals} made of such. */
  public static boolean isImmutable(Class<?> type) {
    return IMMUTABLE.get(type);
  }

  /** Returns whether each field, final or not, is declared with an immutable type. */
  public static boolean holdsOnlyImmutables(Class<?> type) {
    return HOLDS_ONLY_IMMUTABLES.get(type);
  }

  private static boolean isImmutable(Class<?> type, Set<Class<?>> enclosing) {
    return type.isPrimitive()
        || type.isEnum()
        || JDK_VALUES.contains(type)
        || (Path.class.isAssignableFrom(type) && Access.isJdk(type))
        || (!type.isArray() && type.getPackageName().equals("java.time"))
        || (Modifier.isFinal(type.getModifiers())
            && definesEquality(type)
            && hasImmutableFields(type, true, enclosing));
  }

  private static boolean hasImmutableFields(
      Class<?> type, boolean mustBeFinal, Set<Class<?>> enclosing) {
    // The JDK's collections keep their content in transient fields.
    if (type.getName().startsWith("java.") || !enclosing.add(type)) {
      return false;
    }
    for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
      for (Field field : c.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        boolean cache = Modifier.isTransient(modifiers) && field.getType().isPrimitive();
        if (!Modifier.isStatic(modifiers)
            && !cache
            && ((mustBeFinal && !Modifier.isFinal(modifiers))
                || !isImmutable(field.getType(), enclosing))) {
          return false;
        }
      }
    }
    enclosing.remove(type);
    return true;
  }

  private static boolean definesEquality(Class<?> type) {
    try {
      return type.getMethod("equals", Object.class).getDeclaringClass() != Object.class;
    } catch (NoSuchMethodException | LinkageError e) {
      return false;
    }
  }
}
