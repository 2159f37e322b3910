package dev.pannier.internal.javaformat;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * What Java serialization will do with a class. The caches hold only the JDK's boxes, so that an
 * entry on a JDK class does not pin Pannier's loader.
 */
final class SerialClasses {
  /** Stands in the stream for the collections of {@code List.of}, {@code Set.of} and the like. */
  static final String IMMUTABLE_COLLECTION = "java.util.CollSer";

  private static final ClassValue<Integer> SIZES =
      new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
          int size = 12;
          for (Class<?> c = type; c != null; c = c.getSuperclass()) {
            size += sizeOfOwnFields(c);
          }
          return size;
        }
      };

  private static final ClassValue<Boolean> CONSTRUCTIBLE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.isRecord() || type.isArray() || hasConstructor(type);
        }
      };

  private static final ClassValue<Boolean> RESOLVES = new HasMethod("readResolve");
  private static final ClassValue<Boolean> REPLACES = new HasMethod("writeReplace");

  private SerialClasses() {}

  /** Returns the bytes that an instance takes, roughly. */
  static int sizeOf(Class<?> type) {
    return SIZES.get(type);
  }

  /** Returns the bytes that a field or an element takes in memory. */
  static int width(Class<?> type) {
    if (type == byte.class || type == boolean.class) {
      return 1;
    }
    if (type == short.class || type == char.class) {
      return 2;
    }
    return type == long.class || type == double.class ? 8 : 4;
  }

  /** Returns whether a stream could create an instance of this {@code Serializable} class. */
  static boolean isConstructible(Class<?> type) {
    return CONSTRUCTIBLE.get(type);
  }

  static boolean hasReadResolve(Class<?> type) {
    return RESOLVES.get(type);
  }

  /**
   * Returns whether a {@code stored} object may be the proxy that an {@code expected} one wrote in
   * its place. Only running its {@code readResolve} would tell for sure.
   */
  static boolean mayStandFor(Class<?> stored, Class<?> expected) {
    return hasReadResolve(stored)
        && (stored.getClassLoader() == null
            || (Modifier.isAbstract(expected.getModifiers()) && !expected.isPrimitive())
            || REPLACES.get(expected)
            || (stored.getEnclosingClass() != null
                && expected.isAssignableFrom(stored.getEnclosingClass())));
  }

  private static int sizeOfOwnFields(Class<?> type) {
    int size = 0;
    try {
      for (Field field : type.getDeclaredFields()) {
        size += Modifier.isStatic(field.getModifiers()) ? 0 : width(field.getType());
      }
    } catch (NoClassDefFoundError e) {
      // A field that is not stored may have a type from an absent library, and Java reads on.
    }
    return size;
  }

  private static boolean hasConstructor(Class<?> type) {
    boolean external = Externalizable.class.isAssignableFrom(type);
    Class<?> owner = type;
    while (!external && Serializable.class.isAssignableFrom(owner)) {
      owner = owner.getSuperclass();
    }
    for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0) {
        int access = constructor.getModifiers();
        boolean samePackage =
            owner.getClassLoader() == type.getClassLoader()
                && owner.getPackageName().equals(type.getPackageName());
        return Modifier.isPublic(access)
            || (!external
                && !Modifier.isPrivate(access)
                && (samePackage || Modifier.isProtected(access)));
      }
    }
    return false;
  }

  private static final class HasMethod extends ClassValue<Boolean> {
    private final String name;

    HasMethod(String name) {
      this.name = name;
    }

    @Override
    protected Boolean computeValue(Class<?> type) {
      for (Class<?> c = type; c != null; c = c.getSuperclass()) {
        for (Method method : c.getDeclaredMethods()) {
          if (method.getName().equals(name) && method.getParameterCount() == 0) {
            return true;
          }
        }
      }
      return false;
    }
  }
}
