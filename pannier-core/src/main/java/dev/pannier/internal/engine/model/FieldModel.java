package dev.pannier.internal.engine.model;

import dev.pannier.internal.Primitives;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.FieldKind;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Date;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One stored field of today's class. */
public final class FieldModel implements Comparable<FieldModel> {
  private final Class<?> type;
  private final @Nullable Field field;
  private final @Nullable ParameterizedType genericType;
  private final Definition.Field stored;
  private volatile @Nullable MethodHandle getter;

  /** The field is null if it is closed, or only named in {@code serialPersistentFields}. */
  FieldModel(String name, Class<?> type, @Nullable Field field) {
    this.type = type;
    this.field = field;
    this.genericType = field == null ? null : parameterizedType(field);
    this.stored =
        genericType == null
            ? new Definition.Field(name, FieldKind.of(type), 0)
            : new Definition.Field(name, FieldKind.GENERIC_VALUE, fingerprint(genericType));
  }

  public String name() {
    return stored.name();
  }

  public Class<?> type() {
    return type;
  }

  public Definition.Field stored() {
    return stored;
  }

  /** Returns whether the value is a primitive, a string or a box, with nothing inside it. */
  public boolean isFlat() {
    return type.isPrimitive() || Primitives.isStringOrBox(type);
  }

  public boolean isVolatile() {
    return field != null && Modifier.isVolatile(field.getModifiers());
  }

  public boolean isBound() {
    return field != null;
  }

  public MethodHandle getter() {
    MethodHandle handle = getter;
    if (handle == null) {
      handle = Access.getter(field());
      getter = handle;
    }
    return handle;
  }

  /** Returns the value of a field that is not primitive. */
  public @Nullable Object valueIn(Object holder) {
    try {
      return (Object) getter().invokeExact(holder);
    } catch (Throwable e) {
      throw Access.unchecked(e);
    }
  }

  public @Nullable Object boxedValueIn(Object holder) {
    return Access.get(field(), holder);
  }

  Field field() {
    if (field == null) {
      throw new IllegalStateException(name() + " is not a real field");
    }
    return field;
  }

  @Nullable ParameterizedType genericType() {
    return genericType;
  }

  /**
   * Puts first what cannot lead back into the graph. An object that is met again in a cycle then
   * already has the fields that it is most likely to be hashed by.
   */
  @Override
  public int compareTo(FieldModel other) {
    int byRank = Integer.compare(rank(), other.rank());
    return byRank != 0 ? byRank : name().compareTo(other.name());
  }

  private int rank() {
    if (type.isPrimitive()) {
      return 0;
    }
    boolean value =
        isFlat()
            || type.isEnum()
            || type == UUID.class
            || type == Date.class
            || type.getPackageName().equals("java.time")
            || type.getPackageName().equals("java.math")
            || (type.isArray() && type.getComponentType().isPrimitive());
    return value ? 1 : 2;
  }

  private static @Nullable ParameterizedType parameterizedType(Field field) {
    if (field.getType().getTypeParameters().length == 0) {
      return null;
    }
    try {
      return field.getGenericType() instanceof ParameterizedType generic ? generic : null;
    } catch (TypeNotPresentException | MalformedParameterizedTypeException | LinkageError e) {
      // A type argument need not be on the class path; then there is nothing to check.
      return null;
    }
  }

  private static int fingerprint(ParameterizedType type) {
    int hash = type.getTypeName().hashCode();
    return (hash ^ (hash >>> 16)) & 0xFFFF;
  }
}
