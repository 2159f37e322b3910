package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.util.Util;
import dev.pannier.IncompatibleClassException;
import dev.pannier.kryo.internal.guard.Guard;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fits a stored value to a field whose type may have changed: the right value, or an error. */
final class FieldTypes {
  private FieldTypes() {}

  static @Nullable Object fit(Field field, @Nullable Object value) {
    Class<?> type = field.getType();
    if (value == null ? !type.isPrimitive() : type.isInstance(value)) {
      return value;
    }
    Object converted =
        Util.getWrapperClass(type).isInstance(value) ? value : Primitive.of(type).convert(value);
    if (converted == null) {
      throw misfit(field, value == null ? "null" : value.getClass().getTypeName());
    }
    return converted;
  }

  /** Keeps the elements of a {@code List<String>} out of what is now a {@code List<Long>}. */
  static void checkTypeArguments(FormatKryo kryo, Field field, @Nullable Object value) {
    if (value == null || field.getGenericType() instanceof Class) {
      return;
    }
    // The elements of a collection in an open cycle may not be there yet.
    boolean visible = kryo.references.lastSettled() || !isUnfilled(value);
    if (!visible || !conforms(kryo.guard(), value, field.getGenericType())) {
      throw misfit(field, value.getClass().getTypeName() + " with other type arguments");
    }
  }

  private static boolean isUnfilled(Object value) {
    return (value instanceof Collection<?> collection && collection.isEmpty())
        || (value instanceof Map<?, ?> map && map.isEmpty());
  }

  private static boolean conforms(Guard guard, @Nullable Object value, Type type) {
    if (value == null) {
      return true;
    } else if (type instanceof Class<?> plain) {
      return plain.isInstance(value);
    } else if (type instanceof WildcardType wildcard) {
      return conforms(guard, value, wildcard.getUpperBounds()[0]);
    } else if (type instanceof GenericArrayType array) {
      return value instanceof Object[] elements
          && allConform(guard, Arrays.asList(elements), array.getGenericComponentType());
    } else if (type instanceof ParameterizedType generic) {
      return conforms(guard, value, generic.getRawType()) && contentsConform(guard, value, generic);
    }
    return true;
  }

  private static boolean contentsConform(Guard guard, Object value, ParameterizedType type) {
    Type[] arguments = type.getActualTypeArguments();
    if (Members.isJdk((Class<?>) type.getRawType())) {
      if (value instanceof Collection<?> collection) {
        return allConform(guard, collection, arguments[0]);
      } else if (value instanceof Map<?, ?> map && arguments.length == 2) {
        return allConform(guard, map.keySet(), arguments[0])
            && allConform(guard, map.values(), arguments[1]);
      } else if (value instanceof Optional<?> optional) {
        return conforms(guard, optional.orElse(null), arguments[0]);
      }
    }
    // What any other class does with its type arguments cannot be seen.
    return Arrays.stream(arguments).allMatch(FieldTypes::admitsAnything);
  }

  private static boolean allConform(Guard guard, Collection<?> values, Type type) {
    guard.chargeSteps(values.size());
    return values.stream().allMatch(value -> conforms(guard, value, type));
  }

  private static boolean admitsAnything(Type type) {
    return type == Object.class
        || type instanceof TypeVariable
        || (type instanceof WildcardType wildcard && admitsAnything(wildcard.getUpperBounds()[0]));
  }

  private static IncompatibleClassException misfit(Field field, String stored) {
    return new IncompatibleClassException(
        "The stored "
            + stored
            + " does not fit "
            + Members.nameOf(field)
            + ", which is a "
            + field.getGenericType().getTypeName()
            + ". Read it with the version of the class that wrote it");
  }
}
