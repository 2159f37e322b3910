package dev.pannier.internal.engine.model;

import dev.pannier.internal.engine.schema.Definition;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one class of a hierarchy stores, and its hooks. */
public final class LayerModel {
  private final Class<?> type;
  private final boolean optional;
  private final boolean jdk;
  private final List<FieldModel> fields;
  private final boolean fullyBound;
  private final boolean namesItsFields;
  private final @Nullable Long uid;
  private final @Nullable MethodHandle writeObject;
  private final @Nullable MethodHandle readObject;
  private final @Nullable MethodHandle readObjectNoData;

  /**
   * Describes one class of a hierarchy.
   *
   * @param javaOrder whether the JDK's stream writes the object, and so decides the fields' order
   */
  LayerModel(Class<?> type, boolean optional, boolean javaOrder) {
    boolean serializable = Serializable.class.isAssignableFrom(type);
    boolean hooks = serializable && !type.isRecord();
    this.jdk = Access.isJdk(type);
    this.type = type;
    this.optional = optional;
    this.namesItsFields = hooks && Access.declaredField(type, "serialPersistentFields") != null;
    this.uid = serializable && !jdk ? declaredUid(type) : null;
    this.writeObject = hooks ? JavaHooks.writeObject(type) : null;
    this.readObject = hooks ? JavaHooks.readObject(type) : null;
    this.readObjectNoData = hooks ? JavaHooks.readObjectNoData(type) : null;
    List<FieldModel> found =
        javaOrder || namesItsFields ? serialFields(type) : jdk ? List.of() : ownFields(type);
    if (!javaOrder && !jdk) {
      Collections.sort(found);
    }
    this.fields = List.copyOf(found);
    boolean bound = true;
    for (FieldModel field : found) {
      bound &= field.isBound();
    }
    this.fullyBound = bound;
  }

  public Class<?> type() {
    return type;
  }

  public boolean isJdk() {
    return jdk;
  }

  /** Returns whether this is a superclass that Java serialization would leave out. */
  public boolean isOptional() {
    return optional;
  }

  /** Returns the fields in the order of their data, primitives first. */
  public List<FieldModel> fields() {
    return fields;
  }

  public @Nullable MethodHandle writeObject() {
    return writeObject;
  }

  public @Nullable MethodHandle readObject() {
    return readObject;
  }

  public @Nullable MethodHandle readObjectNoData() {
    return readObjectNoData;
  }

  public boolean isFullyBound() {
    return fullyBound;
  }

  @Nullable Long uid() {
    return uid;
  }

  public boolean hasHooks() {
    return writeObject != null || readObject != null || !isFullyBound();
  }

  boolean isCustomized() {
    return hasHooks() || namesItsFields || readObjectNoData != null;
  }

  Definition.Layer stored(boolean inStream) {
    List<Definition.Field> primitives = new ArrayList<>();
    List<Definition.Field> values = new ArrayList<>();
    for (FieldModel field : fields) {
      (field.type().isPrimitive() ? primitives : values).add(field.stored());
    }
    return new Definition.Layer(
        type.getName(),
        writeObject != null,
        optional,
        inStream,
        uid,
        List.copyOf(primitives),
        List.copyOf(values));
  }

  static boolean holdsState(Field field) {
    return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
  }

  private static List<FieldModel> ownFields(Class<?> type) {
    List<FieldModel> fields = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      if (holdsState(field)) {
        fields.add(new FieldModel(field.getName(), field.getType(), field));
      }
    }
    return fields;
  }

  private static List<FieldModel> serialFields(Class<?> type) {
    List<FieldModel> fields = new ArrayList<>();
    for (ObjectStreamField serial : ObjectStreamClass.lookup(type).getFields()) {
      Field field = Access.isJdk(type) ? null : Access.declaredField(type, serial.getName());
      boolean bound =
          field != null
              && field.getType() == serial.getType()
              && !Modifier.isStatic(field.getModifiers());
      fields.add(new FieldModel(serial.getName(), serial.getType(), bound ? field : null));
    }
    return fields;
  }

  static @Nullable Long declaredUid(Class<?> type) {
    Field field = Access.declaredField(type, "serialVersionUID");
    int constant = Modifier.STATIC | Modifier.FINAL;
    // A build tool may pin the implicit value in a synthetic field; that declares nothing.
    return field != null
            && !field.isSynthetic()
            && (field.getModifiers() & constant) == constant
            && Access.get(field, null) instanceof Number number
        ? number.longValue()
        : null;
  }
}
