package dev.pannier.internal;

import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Facts about primitive types and their boxes. */
public final class Primitives {
  private Primitives() {}

  /** Returns the box of a primitive type, and any other type as it is. */
  @SuppressWarnings("unchecked") // int.class is a Class<Integer>.
  public static <T> Class<T> boxed(Class<T> type) {
    return type.isPrimitive() ? (Class<T>) MethodType.methodType(type).wrap().returnType() : type;
  }

  public static boolean isStringOrBox(Class<?> type) {
    return type == String.class
        || type == Integer.class
        || type == Long.class
        || type == Double.class
        || type == Boolean.class
        || type == Float.class
        || type == Short.class
        || type == Byte.class
        || type == Character.class;
  }

  public static @Nullable Class<?> named(String name) {
    return switch (name) {
      case "boolean" -> boolean.class;
      case "byte" -> byte.class;
      case "char" -> char.class;
      case "short" -> short.class;
      case "int" -> int.class;
      case "long" -> long.class;
      case "float" -> float.class;
      case "double" -> double.class;
      case "void" -> void.class;
      default -> null;
    };
  }
}
