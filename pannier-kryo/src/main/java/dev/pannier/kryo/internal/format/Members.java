package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.KryoException;
import dev.pannier.FormerName;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What reflection tells of a class. */
final class Members {
  /** Holds no object of Pannier's, so that it pins no loader from whichever class it is on. */
  private static final ClassValue<Boolean> DEFINES_EQUALITY =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return declarerOf(type, "hashCode") != Object.class
              || declarerOf(type, "equals", Object.class) != Object.class;
        }
      };

  private Members() {}

  static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  static boolean definesEquality(Class<?> type) {
    return DEFINES_EQUALITY.get(type);
  }

  /** Returns the class and its superclasses, without {@code Object}. */
  static List<Class<?>> hierarchy(Class<?> type) {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
      classes.add(c);
    }
    return classes;
  }

  /** Returns a record's components in their order, and any other class's fields in a fixed one. */
  static List<Field> storedFields(Class<?> type) {
    List<String> components =
        type.isRecord()
            ? Arrays.stream(type.getRecordComponents()).map(RecordComponent::getName).toList()
            : List.of();
    List<Field> fields = new ArrayList<>();
    for (Class<?> c : hierarchy(type)) {
      Arrays.stream(c.getDeclaredFields())
          .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
          .sorted(
              Comparator.comparingInt((Field field) -> components.indexOf(field.getName()))
                  .thenComparing(Field::getName))
          .forEach(fields::add);
    }
    return fields;
  }

  static boolean declaresField(Class<?> type, Predicate<Field> test) {
    return Arrays.stream(type.getDeclaredFields()).anyMatch(test);
  }

  static boolean declaresMethod(Class<?> type, String name, Class<?>... parameters) {
    return Arrays.stream(type.getDeclaredMethods())
        .anyMatch(
            method ->
                method.getName().equals(name)
                    && !Modifier.isStatic(method.getModifiers())
                    && Arrays.equals(method.getParameterTypes(), parameters));
  }

  /** Returns the class whose version of a public method {@code type} has. */
  static Class<?> declarerOf(Class<?> type, String name, Class<?>... parameters) {
    try {
      return type.getMethod(name, parameters).getDeclaringClass();
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(e);
    }
  }

  static List<String> formerNames(Field field) {
    FormerName former = field.getAnnotation(FormerName.class);
    return former == null ? List.of() : List.of(former.value());
  }

  static String nameOf(Field field) {
    return field.getDeclaringClass().getName() + "." + field.getName();
  }

  static @Nullable Object get(Field accessible, @Nullable Object owner) {
    try {
      return accessible.get(owner);
    } catch (IllegalAccessException e) {
      throw new KryoException(e);
    }
  }

  static void set(Field accessible, Object owner, @Nullable Object value) {
    try {
      accessible.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new KryoException(e);
    }
  }
}
