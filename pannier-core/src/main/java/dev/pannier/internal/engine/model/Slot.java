package dev.pannier.internal.engine.model;

import static java.lang.invoke.MethodType.methodType;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Tags;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.ParameterizedType;
import org.jspecify.annotations.Nullable;

/**
 * One stored field, and where it goes in today's class. Generated code handles the usual value
 * itself, and calls this class for everything else.
 */
public final class Slot {
  private final Class<?> owner;
  private final Definition.Field stored;
  private final @Nullable FieldModel target;
  private final boolean optional;
  private final boolean patchable;
  private final @Nullable MethodHandle setter;

  /** The declared type, if it is not the one that the value was written under. */
  private final @Nullable ParameterizedType changedGenericType;

  Slot(ClassModel model, Definition.Field stored, @Nullable FieldModel target, boolean optional) {
    this.owner = model.type();
    this.stored = stored;
    this.target = target;
    this.optional = optional;
    this.patchable = model.kind() != Definition.Kind.RECORD && !model.hasOwnReadHooks();
    this.changedGenericType =
        target == null || target.stored().typeArguments() == stored.typeArguments()
            ? null
            : target.genericType();
    this.setter =
        target == null || !target.isBound() || model.kind() == Definition.Kind.RECORD
            ? null
            : Access.setter(target.field());
  }

  public Definition.Field stored() {
    return stored;
  }

  /** Returns today's field; null if the class no longer has it. */
  public @Nullable FieldModel target() {
    return target;
  }

  public boolean isSkipped() {
    return target == null || !target.isBound();
  }

  /** Returns whether a value needs no more than a check of its class. */
  public boolean isPlain() {
    return !isSkipped() && !optional && changedGenericType == null && !type().isPrimitive();
  }

  /** Returns whether the value may be missing, or is not wanted: see {@link #readInto}. */
  public boolean isIrregular() {
    return optional || isSkipped();
  }

  public Class<?> type() {
    return target == null ? Object.class : target.type();
  }

  public String step() {
    return ".".concat(target == null ? stored.name() : target.name());
  }

  /** Returns a handle that takes the holder and a value of the field's erased type. */
  public MethodHandle setter() {
    if (setter == null) {
      throw new IllegalStateException(stored.name() + " cannot be set");
    }
    return setter;
  }

  /** Returns a handle from the stored primitive to the field's erased type; null if the same. */
  public @Nullable MethodHandle primitiveConversion() {
    Class<?> from = stored.kind().type();
    if (from == type()) {
      return null;
    }
    boolean exact =
        type() == long.class
            ? from != boolean.class && from != float.class && from != double.class
            : type() == double.class && from != boolean.class && from != long.class;
    MethodHandle conversion =
        exact
            ? MethodHandles.identity(type())
            : Access.bind(this, "convert", methodType(Object.class, Object.class));
    return conversion.asType(methodType(type(), from).erase());
  }

  /** The usual case, small enough to be inlined where {@code type} is a constant. */
  public static @Nullable Object fit(
      @Nullable Object value, Class<?> type, Slot slot, GraphReader in, @Nullable Object holder) {
    return value == null || (type.isInstance(value) && !(value instanceof Pending))
        ? value
        : slot.fit(in, holder, value);
  }

  /** Returns the value as the field can take it. A pending one is null now, and patched later. */
  public @Nullable Object fit(GraphReader in, @Nullable Object holder, @Nullable Object value) {
    if (value instanceof Pending pending) {
      if (holder == null || !patchable) {
        throw Pending.refusal();
      }
      pending.patchField(built -> set(in, holder, built));
      return convert(null);
    }
    if (changedGenericType != null) {
      in.beforeHashing();
      Object fitted = convert(value);
      Class<?> misfit = Conversions.misfitInside(fitted, changedGenericType, in.call().hashWork());
      if (misfit != null) {
        throw misfit(
            changedGenericType.getTypeName(), "what is stored holds a " + misfit.getName());
      }
    }
    return convert(value);
  }

  /** Reads a value into the field. It may be skipped or absent. */
  public void readInto(GraphReader in, Object holder) {
    if (isSkipped()) {
      in.skipField();
    } else if (in.peekByte() == Tags.ABSENT && optional) {
      in.readByte();
    } else if (type() == String.class) {
      set(in, holder, in.readValue());
    } else {
      in.nest();
      set(in, holder, in.readValue());
      in.unnest();
    }
  }

  public void set(GraphReader in, Object holder, @Nullable Object value) {
    Object fitted = isPlain() ? fit(value, type(), this, in, holder) : fit(in, holder, value);
    try {
      if (type().isPrimitive()) {
        setter().invoke(holder, fitted);
      } else {
        setter().invokeExact(holder, fitted);
      }
    } catch (Throwable e) {
      throw Access.unchecked(e);
    }
  }

  @Nullable Object convert(@Nullable Object value) {
    Object converted = value == null ? null : Conversions.convert(value, type());
    if (converted == null && (value != null || type().isPrimitive())) {
      throw misfit(
          type().getTypeName(),
          "the stored "
              + (value == null ? "null" : value.getClass().getTypeName())
              + " does not fit it");
    }
    return converted;
  }

  private IncompatibleClassException misfit(String declared, String problem) {
    return new IncompatibleClassException(
        "Field "
            + owner.getName()
            + step()
            + " has the type "
            + declared
            + ", but "
            + problem
            + ". Change the type back, or give the field a new name");
  }
}
