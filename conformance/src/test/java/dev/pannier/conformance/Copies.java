package dev.pannier.conformance;

import dev.pannier.ObjectSerializer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.Optional;

/** The routes that a value takes to its copy. */
public final class Copies {
  private Copies() {}

  public static Object throughArray(ObjectSerializer serializer, Object value) {
    return serializer.deserialize(serializer.serialize(value));
  }

  public static Object throughStream(ObjectSerializer serializer, Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    serializer.serialize(value, bytes);
    return serializer.deserialize(trickle(bytes.toByteArray()));
  }

  /** Returns a stream that yields a few bytes at a time, so that values straddle its reads. */
  public static InputStream trickle(byte[] bytes) {
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, Math.min(length, 1 + pos % 13));
      }
    };
  }

  /** Returns what Java serialization makes of the value, or nothing if it fails. */
  public static Optional<Object> throughJava(Object value) {
    return throughJava(value, Copies.class.getClassLoader());
  }

  public static Optional<Object> throughJava(Object value, ClassLoader reader) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(value);
      }
      try (ObjectInputStream in =
          new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
              return Class.forName(type.getName(), false, reader);
            }
          }) {
        return Optional.ofNullable(in.readObject());
      }
    } catch (IOException | ClassNotFoundException | RuntimeException | StackOverflowError e) {
      return Optional.empty();
    }
  }
}
