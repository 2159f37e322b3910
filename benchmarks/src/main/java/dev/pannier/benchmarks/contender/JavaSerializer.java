package dev.pannier.benchmarks.contender;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;

/** Java serialization, without Pannier. */
public record JavaSerializer(ClassLoader loader) implements Serializer {
  @Override
  public byte[] write(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public Object read(byte[] message) {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(message)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass stored) throws ClassNotFoundException {
            return Class.forName(stored.getName(), false, loader);
          }
        }) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
