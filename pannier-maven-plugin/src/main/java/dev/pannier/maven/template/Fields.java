package dev.pannier.maven.template;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.util.Generics.GenericType;
import com.esotericsoftware.kryo.util.Generics.GenericsHierarchy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a rewritten class as they are at run time, checked against what the build saw: a
 * parent in another jar may have changed since.
 *
 * <p>This runs in a static initializer, where an exception would become a cryptic error. So a
 * problem is kept for {@link #refusal}, and the accessors of unusable fields are null.
 */
final class Fields {
  private final Class<?> owner;
  private final boolean isRecord;
  private final List<Field> fields = new ArrayList<>();
  private final GenericsHierarchy hierarchy;
  private final @Nullable String problem;

  /**
   * @param expected for each field in the order written: how many parents up it is declared, its
   *     name and its type without the package, as in {@code "0/total/long;1/name/String;"}
   */
  Fields(Class<?> owner, String expected, boolean isRecord) {
    this.owner = owner;
    this.isRecord = isRecord;
    this.hierarchy = new GenericsHierarchy(owner);
    this.problem = find(expected);
  }

  private @Nullable String find(String expected) {
    Map<String, Field> actual = new HashMap<>();
    int level = 0;
    for (Class<?> type = owner; type != null; type = type.getSuperclass(), level++) {
      for (Field field : type.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
            && !field.isSynthetic()) {
          String typeName = field.getType().getTypeName();
          String shortName = typeName.substring(typeName.lastIndexOf('.') + 1);
          actual.put(level + "/" + field.getName() + "/" + shortName, field);
        }
      }
    }
    String changed =
        "its fields, or those of a parent, have changed since it was rewritten. Build it again.";
    String[] keys = expected.split(";", -1);
    for (int i = 0; i < keys.length - 1; i++) {
      Field field = actual.remove(keys[i]);
      if (field == null) {
        return changed;
      }
      try {
        field.setAccessible(true);
      } catch (RuntimeException closedModule) {
        return closedModule.getMessage() + ". Open that package, or exclude the class.";
      }
      fields.add(field);
    }
    return actual.isEmpty() ? null : changed;
  }

  boolean areUsable() {
    return problem == null;
  }

  int count() {
    return fields.size();
  }

  @Nullable MethodHandle getter(int index) throws IllegalAccessException {
    if (!areUsable()) {
      return null;
    }
    Field field = fields.get(index);
    return MethodHandles.lookup()
        .unreflectGetter(field)
        .asType(MethodType.methodType(erasedType(field), owner));
  }

  @Nullable MethodHandle setter(int index) throws IllegalAccessException {
    if (!areUsable()) {
      return null;
    }
    Field field = fields.get(index);
    MethodHandle setter = MethodHandles.lookup().unreflectSetter(field);
    return setter.asType(MethodType.methodType(void.class, owner, erasedType(field)));
  }

  /** The type of an inherited field need not be visible to the rewritten class. */
  private static Class<?> erasedType(Field field) {
    Class<?> type = field.getType();
    return type.isPrimitive() || type == String.class ? type : Object.class;
  }

  @Nullable ObjectField objectField(int index) {
    if (!areUsable()) {
      return null;
    }
    Field field = fields.get(index);
    // Kryo's serializers for nested values get the type arguments that they got before: all from
    // FieldSerializer, and none from RecordSerializer.
    boolean generic =
        !isRecord && (haveTypeVariables() || !(field.getGenericType() instanceof Class));
    return new ObjectField(
        field.getName() + " (" + owner.getName() + ")",
        field.getType(),
        generic ? new GenericType(field.getDeclaringClass(), owner, field.getGenericType()) : null);
  }

  boolean haveTypeVariables() {
    return !isRecord && owner.getTypeParameters().length > 0;
  }

  int pushTypeVariables(Kryo kryo) {
    GenericType[] arguments = kryo.getGenerics().nextGenericTypes();
    return arguments == null ? 0 : kryo.getGenerics().pushTypeVariables(hierarchy, arguments);
  }

  static void popTypeVariables(Kryo kryo, int count) {
    if (count > 0) {
      kryo.getGenerics().popTypeVariables(count);
    }
    kryo.getGenerics().popGenericType();
  }

  KryoException refusal(Class<?> type) {
    if (type == owner) {
      return new KryoException("Cannot serialize " + owner.getName() + ": " + problem);
    }
    return new KryoException(
        type.getName()
            + " was not rewritten, and the code generated for "
            + owner.getName()
            + " would lose its fields. Add it to the <includes> of pannier-maven-plugin, or"
            + " register it with a FieldSerializer.");
  }

  KryoException otherVersion() {
    return new KryoException(
        "These bytes were not written by this version of "
            + owner.getName()
            + ": its fields have changed, it was not yet rewritten, or the bytes are damaged."
            + " Read them with the version that wrote them.");
  }

  static KryoException damaged() {
    return new KryoException(
        "The bytes are damaged, or were written by a Kryo with other settings.");
  }

  static KryoException cycleThrough(Class<?> type) {
    return new KryoException(
        "A cycle leads back to a "
            + type.getName()
            + ", which cannot exist before its contents do. Make it an ordinary class.");
  }

  static KryoException asKryoException(Throwable failure) {
    if (failure instanceof StackOverflowError) {
      return new KryoException(
          "The objects are nested too deeply. If they form a cycle, call Kryo.setReferences(true).",
          failure);
    }
    return failure instanceof KryoException known ? known : new KryoException(failure);
  }
}
