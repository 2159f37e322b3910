package dev.pannier.hazelcast.internal.serialization;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.StreamSerializer;
import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import dev.pannier.UnavailableClassException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Writes a length and one message. */
public final class NativeSerializer implements StreamSerializer<Object> {
  /** "PANN". It is part of every stored key and value. */
  private static final int TYPE_ID = 0x50414E4E;

  /** From this size, a copy of the message costs more than reading it as a stream. */
  private static final int SMALLEST_STREAMED = 256 * 1024;

  private final ObjectSerializer serializer;

  public NativeSerializer(ObjectSerializer serializer) {
    this.serializer = serializer;
  }

  @Override
  public int getTypeId() {
    return TYPE_ID;
  }

  @Override
  public void write(ObjectDataOutput out, Object value) throws IOException {
    byte[] message;
    try {
      message = serializer.serialize(value);
    } catch (SerializationException refusal) {
      if (!(value instanceof Throwable failure) || !CallFailures.isInAnswer()) {
        throw refusal;
      }
      message = serializer.serialize(CallFailures.asText(failure, refusal));
    }
    out.writeByteArray(message);
  }

  @Override
  public Object read(ObjectDataInput in) throws IOException {
    if (in instanceof InputStream stream && stream.markSupported()) {
      stream.mark(Integer.MAX_VALUE);
      int length = in.readInt();
      try {
        if (length >= SMALLEST_STREAMED) {
          return serializer.deserialize(new Window(stream, length), in.getClassLoader());
        }
      } catch (SerializationException e) {
        // The copy below meets the same failure, and may know a way round it.
      }
      stream.reset();
    }
    byte[] message = in.readByteArray();
    try {
      return read(message, in.getClassLoader());
    } catch (SerializationException refusal) {
      if (!CallFailures.isInAnswer()) {
        throw refusal;
      }
      return CallFailures.unreadable(refusal);
    }
  }

  /** A member always names a loader: its own, which may not see the application's classes. */
  private Object read(byte @Nullable [] message, @Nullable ClassLoader hazelcasts) {
    try {
      return serializer.deserialize(message, hazelcasts);
    } catch (UnavailableClassException e) {
      if (hazelcasts == null || !e.isMissing()) {
        throw e;
      }
      return serializer.deserialize(message);
    }
  }
}
