package dev.pannier.internal.engine.model;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Recognizes what Kotlin and Scala compile an {@code object} to. */
public final class Singletons {
  private Singletons() {}

  /** Returns the static field that holds the class's one instance, without initializing it. */
  public static @Nullable Field instanceField(Class<?> type) {
    if (Access.isJdk(type) || type.isHidden()) {
      return null;
    }
    if (type.getName().endsWith("$")) {
      return constantOf(type, type, "MODULE$");
    }
    for (Field field : type.getDeclaredFields()) {
      // An object's own properties are static, so this is an ordinary class.
      if (!Modifier.isStatic(field.getModifiers())) {
        return null;
      }
    }
    if (!isKotlin(type)) {
      return null;
    }
    Field instance = constantOf(type, type, "INSTANCE");
    Class<?> outer = type.getDeclaringClass();
    return instance != null || outer == null
        ? instance
        : constantOf(type, outer, type.getSimpleName());
  }

  private static @Nullable Field constantOf(Class<?> type, Class<?> owner, String name) {
    Field field = Access.declaredField(owner, name);
    return field != null && Modifier.isStatic(field.getModifiers()) && field.getType() == type
        ? field
        : null;
  }

  private static boolean isKotlin(Class<?> type) {
    for (Annotation annotation : type.getDeclaredAnnotations()) {
      if (annotation.annotationType().getName().equals("kotlin.Metadata")) {
        return true;
      }
    }
    return false;
  }
}
