package dev.pannier.benchmarks.storage;

import dev.pannier.ObjectSerializer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** A Pannier serializer in the place of Mule's. */
@SuppressWarnings("TypeParameterUnusedInFormals") // As the interface demands.
record MuleAdapter(ObjectSerializer pannier)
    implements org.mule.api.serialization.ObjectSerializer {

  @Override
  public byte[] serialize(Object value) {
    return pannier.serialize(value);
  }

  @Override
  public void serialize(Object value, OutputStream out) {
    // Mule's own serializers close the stream.
    try (out) {
      pannier.serialize(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public <T> T deserialize(byte[] bytes) {
    return pannier.deserialize(bytes);
  }

  @Override
  public <T> T deserialize(byte[] bytes, ClassLoader loader) {
    return pannier.deserialize(bytes, loader);
  }

  @Override
  public <T> T deserialize(InputStream in) {
    return pannier.deserialize(in);
  }

  @Override
  public <T> T deserialize(InputStream in, ClassLoader loader) {
    return pannier.deserialize(in, loader);
  }
}
