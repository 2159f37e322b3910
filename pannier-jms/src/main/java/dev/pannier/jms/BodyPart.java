package dev.pannier.jms;

import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One serialized value in the body of a message. */
record BodyPart(BytesMessage message, long start, long length) {
  /** A longer part is streamed, so that the serializer's limits act before it has been copied. */
  private static final int LONGEST_ARRAY = 4 << 20;

  private static final int PIECE = 1 << 16;

  /** Deserializes the part. The message must be at its start, and is so again afterwards. */
  <T> T read(ObjectSerializer serializer, Class<T> type) throws JMSException {
    try {
      for (long left = start; left > 0; left -= PIECE) {
        next((int) Math.min(left, PIECE));
      }
      return length <= LONGEST_ARRAY
          ? serializer.deserialize(next((int) length), type)
          : new Streamed().deserialize(serializer, type);
    } finally {
      message.reset();
    }
  }

  private byte[] next(int count) throws JMSException {
    byte[] bytes = new byte[count];
    message.readBytes(bytes);
    return bytes;
  }

  private final class Streamed extends InputStream {
    private long left = length;
    private @Nullable JMSException failure;

    <T> T deserialize(ObjectSerializer serializer, Class<T> type) throws JMSException {
      try {
        return serializer.deserialize(this, type);
      } catch (SerializationException e) {
        if (failure != null) {
          throw failure;
        }
        throw e;
      }
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int wanted) throws IOException {
      Objects.checkFromIndexSize(offset, wanted, into.length);
      if (left == 0) {
        return wanted == 0 ? 0 : -1;
      }
      int count = Math.min(wanted, available());
      try {
        // JMS fills an array only from its start.
        System.arraycopy(next(count), 0, into, offset, count);
      } catch (JMSException e) {
        failure = e;
        throw new IOException(e);
      }
      left -= count;
      return count;
    }

    @Override
    public int available() {
      return (int) Math.min(left, PIECE);
    }
  }
}
