package dev.pannier.hazelcast.internal.serialization;

import com.hazelcast.core.HazelcastException;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.StreamSerializer;
import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import java.io.IOException;

/** Writes a length and one message. */
public final class NativeSerializer implements StreamSerializer<Object> {
  /** "PANN". It is part of every stored key and value. */
  private static final int TYPE_ID = 0x50414E4E;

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
      if (!(value instanceof Throwable failure) || !isAnsweringWithAFailure()) {
        throw refusal;
      }
      message = serializer.serialize(standIn(failure, refusal));
    }
    out.writeByteArray(message);
  }

  /**
   * A member that cannot write a call's failure sends no answer at all, and leaves the caller
   * waiting. Only the stack tells that case from storing an exception, which must be refused.
   */
  private static boolean isAnsweringWithAFailure() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(
                    frame -> frame.getClassName().endsWith(".responses.ErrorResponse")));
  }

  private static Throwable standIn(Throwable failure, SerializationException refusal) {
    Throwable standIn =
        new HazelcastException(failure + " (sent as text: " + refusal.getMessage() + ")");
    standIn.setStackTrace(failure.getStackTrace());
    return standIn;
  }

  @Override
  public Object read(ObjectDataInput in) throws IOException {
    return serializer.deserialize(in.readByteArray(), in.getClassLoader());
  }
}
