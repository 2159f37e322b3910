package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.KryoException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's {@code ReflectionFactory}, which it exports for serialization libraries. It is called
 * by name because javac warns of each direct use, and that warning cannot be suppressed.
 */
final class SerialReflection {
  private static final String CONSTRUCTOR = "newConstructorForSerialization";

  private SerialReflection() {}

  /** Returns the constructor that Java serialization uses, or null if it has none. */
  static @Nullable Constructor<?> serialConstructor(Class<?> type) {
    return (Constructor<?>) call(CONSTRUCTOR, type);
  }

  /** Returns a constructor that runs only that of {@code Object}. */
  static Constructor<?> blankConstructor(Class<?> type) {
    return (Constructor<?>)
        Objects.requireNonNull(call(CONSTRUCTOR, type, Object.class.getConstructors()[0]));
  }

  static @Nullable MethodHandle readResolve(Class<?> type) {
    return (MethodHandle) call("readResolveForSerialization", type);
  }

  private static @Nullable Object call(String method, Object... arguments) {
    try {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      return factory
          .getMethod(
              method, Arrays.stream(arguments).map(Object::getClass).toArray(Class<?>[]::new))
          .invoke(factory.getMethod("getReflectionFactory").invoke(null), arguments);
    } catch (ReflectiveOperationException e) {
      throw new KryoException(e);
    }
  }
}
