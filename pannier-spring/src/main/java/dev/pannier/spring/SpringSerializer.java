package dev.pannier.spring;

import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import java.io.InputStream;
import java.io.OutputStream;
import org.springframework.core.serializer.Deserializer;
import org.springframework.core.serializer.Serializer;
import org.springframework.util.Assert;
import org.springframework.util.StreamUtils;

/**
 * An {@link ObjectSerializer} as Spring's {@link Serializer} and {@link Deserializer}.
 *
 * <pre>{@code
 * SpringSerializer<Object> adapter = new SpringSerializer<>(serializer, Object.class);
 * conversions.addConverter(Object.class, byte[].class, new SerializingConverter(adapter));
 * conversions.addConverter(byte[].class, Object.class, new DeserializingConverter(adapter));
 * }</pre>
 *
 * <p>As Spring's contract asks, it closes no stream. A stream holds one message. Failures are
 * {@link SerializationException}s.
 *
 * @param <T> the type of the values
 */
public final class SpringSerializer<T> implements Serializer<T>, Deserializer<T> {
  private final ObjectSerializer serializer;
  private final Class<T> type;

  /** Creates an adapter that refuses to read anything but a {@code type}. */
  public SpringSerializer(ObjectSerializer serializer, Class<T> type) {
    Assert.notNull(serializer, "serializer is null");
    Assert.notNull(type, "type is null");
    this.serializer = serializer;
    this.type = type;
  }

  @Override
  public void serialize(T value, OutputStream out) {
    serializer.serialize(value, out);
  }

  @Override
  public byte[] serializeToByteArray(T value) {
    return serializer.serialize(value);
  }

  @Override
  public T deserialize(InputStream in) {
    return serializer.deserialize(StreamUtils.nonClosing(in), type);
  }

  @Override
  public T deserializeFromByteArray(byte[] bytes) {
    return serializer.deserialize(bytes, type);
  }
}
