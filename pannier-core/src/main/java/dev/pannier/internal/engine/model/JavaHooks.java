package dev.pannier.internal.engine.model;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.pannier.internal.engine.graph.ClassCache;
import java.io.OptionalDataException;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a class's serialization methods and constructor by Java's own rules. This is the only use
 * of {@code sun.reflect.ReflectionFactory}, which the JDK keeps for libraries like this one. All
 * handles are erased, and a class that is not {@code Serializable} has none.
 */
public final class JavaHooks {
  // By reflection, because javac warns of anything in sun.*, and that cannot be suppressed.
  private static final Object FACTORY = factory();

  private static final Hook WRITE_REPLACE = new Hook("writeReplaceForSerialization");
  private static final Hook READ_RESOLVE = new Hook("readResolveForSerialization");

  /** These two are asked for while a message is being written or read. */
  private static final class Hook extends ClassCache<Optional<MethodHandle>> {
    private final String finder;

    Hook(String finder) {
      this.finder = finder;
    }

    @Override
    protected Optional<MethodHandle> create(Class<?> type) {
      return Optional.ofNullable(hook(finder, type));
    }
  }

  private JavaHooks() {}

  public static @Nullable MethodHandle writeReplace(Class<?> type) {
    return WRITE_REPLACE.get(type).orElse(null);
  }

  public static @Nullable MethodHandle readResolve(Class<?> type) {
    return READ_RESOLVE.get(type).orElse(null);
  }

  static @Nullable MethodHandle writeObject(Class<?> layer) {
    return hook("writeObjectForSerialization", layer);
  }

  static @Nullable MethodHandle readObject(Class<?> layer) {
    return hook("readObjectForSerialization", layer);
  }

  /** The factory's own method for this looks for the wrong signature on JDK 17. */
  static @Nullable MethodHandle readObjectNoData(Class<?> layer) {
    if (Access.isJdk(layer) || !Serializable.class.isAssignableFrom(layer)) {
      return null;
    }
    try {
      Method method = layer.getDeclaredMethod("readObjectNoData");
      int modifiers = method.getModifiers();
      return Modifier.isPrivate(modifiers) && !Modifier.isStatic(modifiers)
          ? MethodHandles.lookup()
              .unreflect(Access.open(method))
              .asType(methodType(void.class, Object.class))
          : null;
    } catch (ReflectiveOperationException absent) {
      return null;
    }
  }

  /**
   * Returns the constructor that Java would use for a {@code Serializable} class, if it has one.
   */
  static @Nullable Constructor<?> serializationConstructor(Class<?> type) {
    return (Constructor<?>) ask("newConstructorForSerialization", List.of(Class.class), type);
  }

  static @Nullable Constructor<?> externalizationConstructor(Class<?> type) {
    return (Constructor<?>) ask("newConstructorForExternalization", List.of(Class.class), type);
  }

  /** Returns a constructor that runs no code of the class or its superclasses. */
  static Constructor<?> blankConstructor(Class<?> type) {
    return constructorRunning(type, Object.class);
  }

  /** Returns a constructor for the class that runs only this public one of a JDK superclass. */
  public static Constructor<?> constructorRunning(
      Class<?> type, Class<?> superclass, Class<?>... parameters) {
    try {
      return (Constructor<?>)
          requireNonNull(
              ask(
                  "newConstructorForSerialization",
                  List.of(Class.class, Constructor.class),
                  type,
                  superclass.getConstructor(parameters)));
    } catch (NoSuchMethodException e) {
      throw new LinkageError(superclass.getName(), e);
    }
  }

  /**
   * Returns what {@code readObject} throws when no object is next; it has no public constructor.
   */
  public static OptionalDataException noObjectNext(int bytesNext) {
    OptionalDataException exception =
        (OptionalDataException)
            requireNonNull(
                ask(
                    "newOptionalDataExceptionForSerialization",
                    List.of(boolean.class),
                    bytesNext == 0));
    exception.length = bytesNext;
    return exception;
  }

  private static @Nullable MethodHandle hook(String finder, Class<?> type) {
    MethodHandle handle = (MethodHandle) ask(finder, List.of(Class.class), type);
    return handle == null ? null : handle.asType(handle.type().erase());
  }

  private static @Nullable Object ask(String method, List<Class<?>> types, Object... arguments) {
    try {
      return FACTORY
          .getClass()
          .getMethod(method, types.toArray(new Class<?>[0]))
          .invoke(FACTORY, arguments);
    } catch (InvocationTargetException e) {
      throw Access.unchecked(requireNonNull(e.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method, e);
    }
  }

  private static Object factory() {
    try {
      return Class.forName("sun.reflect.ReflectionFactory")
          .getMethod("getReflectionFactory")
          .invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Pannier needs the JDK's module jdk.unsupported", e);
    }
  }
}
