package dev.pannier.maven.template;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.util.Generics.GenericType;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads one field that is neither primitive nor a string. The value goes to the
 * serializer that the Kryo has for its class, so references, registration and depth are Kryo's.
 *
 * <pre>
 * field = NULL | DECLARED, object | OTHER, class, object | LIST, list | SCALAR, number
 * </pre>
 */
final class ObjectField {
  private static final byte NULL = 0;
  private static final byte DECLARED = 1;
  private static final byte OTHER = 2;
  private static final byte LIST = 3;
  private static final byte SCALAR = 4;

  /** A size in the bytes may be false, so room for more than this is made as elements arrive. */
  private static final int TRUSTED_SIZE = 256;

  private final String trace;
  private final Class<?> declared;
  private final @Nullable GenericType generic;
  private final @Nullable Scalar scalar;

  ObjectField(String trace, Class<?> declared, @Nullable GenericType generic) {
    this.trace = trace;
    this.declared = declared;
    this.generic = generic;
    this.scalar = Scalar.of(declared);
  }

  /** Starts reading a list that claims to have this size. */
  @SuppressWarnings("NonApiType") // The exact class is the point.
  static <E> ArrayList<E> newList(Kryo kryo, int size) {
    if (size < 0) {
      throw Fields.damaged();
    }
    ArrayList<E> list = new ArrayList<>(Math.min(size, TRUSTED_SIZE));
    kryo.reference(list);
    return list;
  }

  /**
   * @param lists the serializer for an {@code ArrayList} in this field, if one was generated
   */
  void write(Kryo kryo, Output output, @Nullable Object value, @Nullable Serializer<?> lists) {
    if (value == null) {
      output.writeByte(NULL);
      return;
    }
    try {
      Class<?> type = value.getClass();
      if (scalar != null && type == declared && scalar.isPlainFor(kryo)) {
        output.writeByte(SCALAR);
        scalar.write(output, value);
      } else if (lists != null && type == ArrayList.class && isStock(kryo.getSerializer(type))) {
        output.writeByte(LIST);
        kryo.writeObject(output, value, lists);
      } else if (type == declared) {
        output.writeByte(DECLARED);
        writeValue(kryo, output, value, kryo.getSerializer(type));
      } else {
        output.writeByte(OTHER);
        writeValue(kryo, output, value, kryo.writeClass(output, type).getSerializer());
      }
    } catch (Exception | StackOverflowError e) {
      throw traced(e);
    }
  }

  @Nullable Object read(Kryo kryo, Input input, @Nullable Serializer<?> lists) {
    try {
      byte tag = input.readByte();
      if (tag == NULL) {
        return null;
      } else if (tag == SCALAR && scalar != null) {
        return scalar.read(input);
      } else if (tag == DECLARED) {
        return readValue(kryo, input, declared, kryo.getSerializer(declared));
      } else if (tag == LIST && lists != null) {
        return kryo.readObject(input, ArrayList.class, lists);
      }
      Registration registration = tag == OTHER ? kryo.readClass(input) : null;
      if (registration == null) {
        throw Fields.damaged();
      }
      return readValue(kryo, input, registration.getType(), registration.getSerializer());
    } catch (Exception | StackOverflowError e) {
      throw traced(e);
    }
  }

  private static boolean isStock(Serializer<?> serializer) {
    return serializer.getClass() == CollectionSerializer.class
        && ((CollectionSerializer<?>) serializer).getElementSerializer() == null;
  }

  private void writeValue(Kryo kryo, Output output, Object value, Serializer<?> serializer) {
    if (generic == null) {
      kryo.writeObject(output, value, serializer);
      return;
    }
    kryo.getGenerics().pushGenericType(generic);
    try {
      kryo.writeObject(output, value, serializer);
    } finally {
      kryo.getGenerics().popGenericType();
    }
  }

  private @Nullable Object readValue(
      Kryo kryo, Input input, Class<?> type, Serializer<?> serializer) {
    Object value;
    if (generic == null) {
      value = kryo.readObject(input, type, serializer);
    } else {
      kryo.getGenerics().pushGenericType(generic);
      try {
        value = kryo.readObject(input, type, serializer);
      } finally {
        kryo.getGenerics().popGenericType();
      }
    }
    // Kryo answers null for a reference to a record that is still being read.
    if (value == null && isRecord(type)) {
      throw Fields.cycleThrough(type);
    }
    return value;
  }

  private static boolean isRecord(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return parent != null && parent.getName().equals("java.lang.Record");
  }

  private KryoException traced(Throwable failure) {
    KryoException exception = Fields.asKryoException(failure);
    exception.addTrace(trace);
    return exception;
  }
}
