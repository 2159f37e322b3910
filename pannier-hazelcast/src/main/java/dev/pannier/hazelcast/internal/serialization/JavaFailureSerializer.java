package dev.pannier.hazelcast.internal.serialization;

import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.internal.nio.BufferObjectDataOutput;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.StreamSerializer;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteOrder;

/**
 * Keeps an exception that the Java filter would refuse from being sent as a call's answer.
 *
 * <p>Members that have not switched yet must still read exceptions, since Hazelcast's own retries
 * depend on them. So this takes back the type id that was written for it, and has Hazelcast's Java
 * serializer write in its place: the bytes are those that there would be without it.
 */
public final class JavaFailureSerializer implements StreamSerializer<Throwable> {
  /** "PANX". It stays only in output that is not a buffer, and so cannot be taken back. */
  private static final int TYPE_ID = 0x50414E58;

  private static final int JAVA_TYPE_ID = -100;

  /** Where a whole value has its type id, which is big-endian whatever the settings. */
  private static final int AFTER_PARTITION_HASH = Integer.BYTES;

  private final JavaSerializationFilterConfig filter;

  /** Is no exception to Hazelcast, and leaves no trace in Java's stream. */
  private record Disguise(Throwable failure) implements Serializable {
    private Object writeReplace() {
      return failure;
    }
  }

  public JavaFailureSerializer(JavaSerializationFilterConfig filter) {
    this.filter = filter;
  }

  @Override
  public int getTypeId() {
    return TYPE_ID;
  }

  @Override
  public void write(ObjectDataOutput out, Throwable failure) throws IOException {
    Disguise written = new Disguise(CallFailures.isInAnswer() ? readable(failure) : failure);
    if (!(out instanceof BufferObjectDataOutput buffer)) {
      out.writeObject(written);
      return;
    }
    int typeIdAt = buffer.position() - Integer.BYTES;
    buffer.position(typeIdAt);
    buffer.writeObject(written);
    if (typeIdAt == AFTER_PARTITION_HASH) {
      buffer.writeInt(typeIdAt, JAVA_TYPE_ID, ByteOrder.BIG_ENDIAN);
    }
  }

  @Override
  public Throwable read(ObjectDataInput in) throws IOException {
    return in.readObject();
  }

  private Throwable readable(Throwable failure) {
    try (ObjectOutputStream trial = new Trial()) {
      trial.writeObject(failure);
      return failure;
    } catch (IOException | RuntimeException refusal) {
      return CallFailures.asText(failure, refusal);
    }
  }

  /** Meets every class that the receiver's filter will. */
  private final class Trial extends ObjectOutputStream {
    Trial() throws IOException {
      super(OutputStream.nullOutputStream());
    }

    @Override
    protected void annotateClass(Class<?> type) {
      String name = type.getName();
      if (filter.getBlacklist().isListed(name) || !filter.getWhitelist().isListed(name)) {
        // Unchecked, since the stream would try to write an IOException into itself.
        throw new SecurityException("Class " + name + " is not allowed");
      }
    }
  }
}
