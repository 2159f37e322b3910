package dev.pannier.maven.template;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.KryoSerializableSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer.CachedField;
import com.esotericsoftware.kryo.serializers.RecordSerializer;
import java.lang.reflect.Method;

/**
 * Finds the serializer that a Kryo would have chosen had the class not been rewritten.
 *
 * <p>{@code @DefaultSerializer} outranks {@code addDefaultSerializer}, and {@code KryoSerializable}
 * outranks {@code setDefaultSerializer}. Left at that, rewriting would silently switch off
 * serializers that the application asked for.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Kryo's API is raw.
final class Choice {
  private Choice() {}

  /** While this is true the annotation's factory returns null, which makes Kryo look further. */
  static boolean isBeingMade(Kryo kryo, Class<?> type) {
    return kryo.getContext().containsKey(key(type));
  }

  static Serializer withoutRewriting(Kryo kryo, Class<?> type) {
    kryo.getContext().put(key(type), type);
    try {
      Serializer listed = kryo.getDefaultSerializer(type);
      return listed.getClass() == KryoSerializableSerializer.class ? fallback(kryo, type) : listed;
    } finally {
      kryo.getContext().remove(key(type));
    }
  }

  /** Whether it is Kryo's own, and writes just the fields that the generated code writes. */
  static boolean isStock(Serializer serializer, int fieldCount) {
    if (serializer.getClass() != FieldSerializer.class) {
      return serializer.getClass() == RecordSerializer.class;
    }
    CachedField[] fields = ((FieldSerializer) serializer).getFields();
    for (CachedField field : fields) {
      if (field.getSerializer() != null) {
        return false;
      }
    }
    return fields.length == fieldCount;
  }

  /** Kryo has no getter for what {@code setDefaultSerializer} set, only this protected method. */
  private static Serializer fallback(Kryo kryo, Class<?> type) {
    try {
      Method method = Kryo.class.getDeclaredMethod("newDefaultSerializer", Class.class);
      method.setAccessible(true);
      return (Serializer) method.invoke(kryo, type);
    } catch (ReflectiveOperationException e) {
      throw new KryoException("Cannot create the default serializer of " + type.getName(), e);
    }
  }

  private static String key(Class<?> type) {
    return "choosing a serializer for " + type.getName();
  }
}
