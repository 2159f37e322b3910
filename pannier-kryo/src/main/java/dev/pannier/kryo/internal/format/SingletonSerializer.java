package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.kryo.internal.guard.Failures;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one instance of a Kotlin or Scala object, or of a Java class written the same way. */
final class SingletonSerializer extends FormatSerializer {
  private final Object instance;

  private SingletonSerializer(Object instance) {
    super(Encoding.SINGLETON);
    this.instance = instance;
  }

  /** Returns null unless only {@code type} can create itself, and it keeps its instance. */
  static @Nullable FormatSerializer find(Class<?> type) {
    Field holder = type.isRecord() ? null : holderOf(type);
    if (holder == null || !holder.trySetAccessible()) {
      return null;
    }
    boolean declaredAsObject = holder.getName().equals("MODULE$") || isKotlin(type);
    if (!declaredAsObject && !Members.storedFields(type).isEmpty()) {
      return new RefusingSerializer(
          type, "it is a singleton with state, so a copy would be a second instance");
    }
    Object instance = Members.get(holder, null);
    return instance == null ? null : new SingletonSerializer(instance);
  }

  private static @Nullable Field holderOf(Class<?> type) {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (!constructor.isSynthetic()
          && (!Modifier.isPrivate(constructor.getModifiers())
              || constructor.getParameterCount() > 0)
          && !type.getName().endsWith("$")) {
        return null;
      }
    }
    Field own = constantOf(type, type, List.of("INSTANCE", "MODULE$"));
    // A Kotlin companion object is kept by the class around it.
    return own == null && isKotlin(type) && type.getDeclaringClass() != null
        ? constantOf(type.getDeclaringClass(), type, List.of(type.getSimpleName()))
        : own;
  }

  private static @Nullable Field constantOf(Class<?> owner, Class<?> type, List<String> names) {
    for (Field field : owner.getDeclaredFields()) {
      // Older Scala compilers set their field in the constructor, so it cannot be final.
      if (Modifier.isStatic(field.getModifiers())
          && (Modifier.isFinal(field.getModifiers()) || field.getName().equals("MODULE$"))
          && field.getType() == type
          && names.contains(field.getName())) {
        return field;
      }
    }
    return null;
  }

  private static boolean isKotlin(Class<?> type) {
    return Arrays.stream(type.getDeclaredAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"));
  }

  @Override
  public void write(Kryo kryo, Output output, Object value) {
    if (value != instance) {
      throw Failures.refused(value.getClass(), "it is a second instance of a singleton");
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> declared) {
    return instance;
  }
}
