package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import java.io.Externalizable;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides, once for each class, how it is written or why it is refused. */
final class Serializers {
  private Serializers() {}

  /** Returns the class under whose name instances of {@code type} are stored and allowed. */
  static Class<?> storedAs(Class<?> type) {
    if (Enum.class.isAssignableFrom(type) && type != Enum.class && !type.isEnum()) {
      return type.getSuperclass();
    } else if (type.isHidden() && type.isSynthetic()) {
      return SerializedLambda.class;
    } else if (Members.isJdk(type)) {
      for (Class<?> api : List.of(EnumSet.class, Charset.class, ByteBuffer.class, Path.class)) {
        if (api.isAssignableFrom(type)) {
          return api;
        }
      }
    }
    return type;
  }

  /** Chooses for a class that the user gave no serializer. */
  static Serializer<?> choose(Class<?> type) {
    if (!KryoSerializable.class.isAssignableFrom(type) || type.isEnum() || type.isRecord()) {
      return chooseOwn(type);
    }
    Class<?> writer = Members.declarerOf(type, "write", Kryo.class, Output.class);
    if (Rewritten.isRewritten(writer)) {
      boolean hidesHandWritten =
          Members.hierarchy(writer).stream()
              .anyMatch(
                  c ->
                      !Rewritten.isRewritten(c)
                          && Members.declaresMethod(c, "write", Kryo.class, Output.class));
      return hidesHandWritten
          ? new RefusingSerializer(type, "generated code hides its superclass's KryoSerializable")
          : chooseOwn(type);
    }
    for (Field field : Members.storedFields(type)) {
      if (!writer.isInterface() && !field.getDeclaringClass().isAssignableFrom(writer)) {
        return new RefusingSerializer(
            type,
            "it inherits KryoSerializable from "
                + writer.getName()
                + ", which does not know its field "
                + field.getName());
      }
    }
    String substitution = substitutionHook(type);
    return substitution != null
        ? ignoredHook(type, substitution)
        : new DefaultSerializers.KryoSerializableSerializer();
  }

  /** Chooses among the format's own serializers. */
  static FormatSerializer chooseOwn(Class<?> type) {
    if (type.isEnum()) {
      return new EnumSerializer(type);
    } else if (type.isArray() && !type.getComponentType().isPrimitive()) {
      return new ArraySerializer(type);
    } else if (Proxy.isProxyClass(type) || type.isHidden()) {
      return new RefusingSerializer(type, "its class was generated at run time");
    } else if (Members.isJdk(type)) {
      return forJdk(type);
    } else if (Modifier.isAbstract(type.getModifiers())) {
      return new RefusingSerializer(type, "it is abstract");
    } else if (Throwable.class.isAssignableFrom(type)) {
      return JavaForm.serializerFor(type);
    }
    FormatSerializer singleton = SingletonSerializer.find(type);
    return singleton != null ? singleton : forFields(type);
  }

  private static FormatSerializer forJdk(Class<?> type) {
    FormatSerializer serializer = JdkValues.find(type);
    if (serializer == null) {
      serializer = JdkCollections.find(type);
    }
    if (serializer != null) {
      return serializer;
    }
    boolean isCollection =
        Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    return Serializable.class.isAssignableFrom(type) && !isCollection
        ? JavaForm.serializerFor(type)
        : new RefusingSerializer(type, "the JDK does not show all of its state");
  }

  private static FormatSerializer forFields(Class<?> type) {
    List<Field> fields = Members.storedFields(type);
    for (Class<?> c : Members.hierarchy(type)) {
      // Reflection does not show the fields of ClassLoader.
      if (Members.isJdk(c)
          && (!Members.storedFields(c).isEmpty()
              || streamHook(c) != null
              || c == ClassLoader.class)) {
        return new RefusingSerializer(
            type, "it extends " + c.getName() + ", whose state Kryo cannot restore in a subclass");
      }
    }
    String hook = substitutionHook(type);
    if (hook == null && !type.isRecord()) {
      hook =
          Members.hierarchy(type).stream()
              .map(Serializers::streamHook)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
    }
    if (hook != null) {
      return ignoredHook(type, hook);
    }
    for (Field field : fields) {
      if (!field.trySetAccessible()) {
        return closed(type, field.getDeclaringClass());
      }
    }
    return type.isRecord() && !type.getDeclaredConstructors()[0].trySetAccessible()
        ? closed(type, type)
        : new FieldsSerializer(type, fields);
  }

  private static FormatSerializer closed(Class<?> type, Class<?> declarer) {
    return new RefusingSerializer(
        type,
        "its module is closed; add \"opens "
            + declarer.getPackageName()
            + ";\" to "
            + declarer.getModule());
  }

  private static FormatSerializer ignoredHook(Class<?> type, String hook) {
    return new RefusingSerializer(type, "Kryo would ignore its " + hook);
  }

  /** Returns the hook by which Java serialization swaps the object for another, if any. */
  private static @Nullable String substitutionHook(Class<?> type) {
    if (Serializable.class.isAssignableFrom(type)) {
      for (String name : List.of("writeReplace", "readResolve")) {
        if (Members.hierarchy(type).stream().anyMatch(c -> Members.declaresMethod(c, name))) {
          return name;
        }
      }
    }
    return null;
  }

  /** Returns the hook by which this one class of a hierarchy has its own serial form, if any. */
  private static @Nullable String streamHook(Class<?> c) {
    if (!Serializable.class.isAssignableFrom(c)) {
      return null;
    } else if (Externalizable.class.isAssignableFrom(c)) {
      return "writeExternal and readExternal";
    } else if (Members.declaresMethod(c, "writeObject", ObjectOutputStream.class)) {
      return "writeObject";
    } else if (Members.declaresMethod(c, "readObject", ObjectInputStream.class)) {
      return "readObject";
    }
    String fields = "serialPersistentFields";
    return Members.declaresField(c, field -> field.getName().equals(fields)) ? fields : null;
  }
}
