package dev.pannier.internal.engine.model;

import dev.pannier.SerializationException;
import dev.pannier.internal.engine.graph.FailurePath;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import org.jspecify.annotations.Nullable;

/**
 * Reaches private members. Handles are erased to {@code Object}, because generated code lives in
 * Pannier's loader and cannot name a user's class.
 */
public final class Access {
  private static final Object[] NO_ARGUMENTS = {};

  private Access() {}

  /**
   * Returns whether a class belongs to the JDK. Its fields count as closed even where a JVM flag
   * opens them, so that the bytes never depend on flags or on the JDK's internals.
   */
  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    Module module = type.getModule();
    // The JDK's tools, such as its debugger, have the application's loader.
    return module.isNamed()
        && (loader == null
            || loader == ClassLoader.getPlatformClassLoader()
            || (module.getName().startsWith("jdk.") && module.getLayer() == ModuleLayer.boot()));
  }

  static <T extends AccessibleObject & Member> T open(T member) {
    if (!member.trySetAccessible()) {
      Class<?> owner = member.getDeclaringClass();
      Module pannier = Access.class.getModule();
      throw new SerializationException(
          "Module "
              + owner.getModule().getName()
              + " does not open the package of "
              + owner.getName()
              + ". Add this line to its module-info.java: opens "
              + owner.getPackageName()
              + (pannier.isNamed() ? " to " + pannier.getName() : "")
              + ";");
    }
    return member;
  }

  static MethodHandle getter(Field field) {
    try {
      MethodHandle getter = MethodHandles.lookup().unreflectGetter(open(field));
      return getter.asType(getter.type().erase());
    } catch (IllegalAccessException e) {
      throw denied(field, e);
    }
  }

  /** The value must be an instance of the field's type: an interface is not checked again. */
  static MethodHandle setter(Field field) {
    try {
      MethodHandle setter = MethodHandles.lookup().unreflectSetter(open(field));
      return MethodHandles.explicitCastArguments(setter, setter.type().erase());
    } catch (IllegalAccessException e) {
      throw denied(field, e);
    }
  }

  static MethodHandle constructor(Constructor<?> constructor) {
    try {
      MethodHandle handle =
          MethodHandles.lookup().unreflectConstructor(open(constructor)).asFixedArity();
      return handle.asType(handle.type().erase());
    } catch (IllegalAccessException e) {
      throw denied(constructor, e);
    }
  }

  public static @Nullable Object get(Field field, @Nullable Object owner) {
    try {
      return open(field).get(owner);
    } catch (IllegalAccessException e) {
      throw denied(field, e);
    }
  }

  static @Nullable Field declaredField(Class<?> type, String name) {
    for (Field field : type.getDeclaredFields()) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    return null;
  }

  static @Nullable Constructor<?> noArgumentConstructor(Class<?> type) {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0) {
        return open(constructor);
      }
    }
    return null;
  }

  public static Object newInstance(Constructor<?> constructor) {
    try {
      return constructor.newInstance(NO_ARGUMENTS);
    } catch (ReflectiveOperationException e) {
      throw constructionFailed(constructor, e);
    } catch (LinkageError e) {
      throw FailurePath.unusable(constructor.getDeclaringClass(), e);
    }
  }

  /** Binds a method of {@code receiver}; for the paths that are too rare to generate. */
  static MethodHandle bind(Object receiver, String name, MethodType type) {
    try {
      return MethodHandles.lookup().bind(receiver, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  /** Returns a handle that passes by the class's overrides of a JDK method; null if it has none. */
  public static @Nullable MethodHandle overriddenJdkMethod(
      Class<?> type, String name, MethodType signature) {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      Class<?> highest = null;
      for (Class<?> c = type; !isJdk(c); c = c.getSuperclass()) {
        highest = c;
      }
      if (highest == null
          || isJdk(type.getMethod(name, signature.parameterArray()).getDeclaringClass())) {
        return null;
      }
      Access.class.getModule().addReads(highest.getModule());
      return MethodHandles.privateLookupIn(highest, lookup)
          .findSpecial(highest.getSuperclass(), name, signature, highest);
    } catch (ReflectiveOperationException | LinkageError closed) {
      // The package is not open, or a method names a missing class. The override then serves.
      return null;
    }
  }

  /** Rethrows what a handle threw; none of them throws a checked exception. */
  public static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return (RuntimeException) thrown;
  }

  private static RuntimeException constructionFailed(
      Constructor<?> constructor, ReflectiveOperationException e) {
    return FailurePath.thrownBy(
        "The constructor",
        constructor.getDeclaringClass(),
        e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e);
  }

  private static SerializationException denied(Member member, IllegalAccessException cause) {
    return new SerializationException(
        "The JVM denies access to " + member.getDeclaringClass().getName() + "." + member.getName(),
        cause);
  }
}
