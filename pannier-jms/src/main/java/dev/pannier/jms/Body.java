package dev.pannier.jms;

import dev.pannier.DamagedDataException;
import dev.pannier.UnreadableFormatException;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The body of a message: the serialized payload alone, or a frame that has session data too.
 *
 * <pre>
 * 0        7         8            12             12 + n
 * | MARKER | VERSION | n, or NONE | session data | payload |
 * </pre>
 *
 * Numbers are big-endian. A frame is announced in the body and not by a property, because
 * frameworks copy properties from a request to its reply.
 */
record Body(BodyPart payload, @Nullable BodyPart session) {
  /** 0x89 and "PNRJMS". */
  private static final long MARKER = 0x89_50_4E_52_4A_4D_53L;

  private static final int VERSION = 1;
  private static final int HEAD = Long.BYTES + Integer.BYTES;
  private static final int NONE = -1;

  static void write(BytesMessage message, byte[] payload, byte @Nullable [] session)
      throws JMSException {
    // A format without a header may start with any bytes.
    if (session != null
        || (payload.length >= Long.BYTES && startsFrame(ByteBuffer.wrap(payload).getLong()))) {
      message.writeLong((MARKER << Byte.SIZE) | VERSION);
      message.writeInt(session == null ? NONE : session.length);
    }
    if (session != null) {
      message.writeBytes(session);
    }
    message.writeBytes(payload);
  }

  /** Finds the parts of a message's body, and reads none of them. */
  static Body of(BytesMessage message) throws JMSException {
    // Not getBody: Artemis answers that wrongly for a message that has not been sent.
    message.reset();
    try {
      long length = message.getBodyLength();
      long start = length < Long.BYTES ? 0 : message.readLong();
      return startsFrame(start)
          ? ofFrame(message, length, (int) start & 0xFF)
          : new Body(new BodyPart(message, 0, length), null);
    } finally {
      message.reset();
    }
  }

  private static Body ofFrame(BytesMessage message, long length, int version) throws JMSException {
    if (version != VERSION) {
      throw new UnreadableFormatException(
          "The message's body has version %s, but this Pannier reads only %s. Upgrade it"
              .formatted(version, VERSION));
    }
    int sessionLength = length < HEAD ? 0 : message.readInt();
    long payloadStart = (long) HEAD + Math.max(0, sessionLength);
    if (sessionLength < NONE || payloadStart > length) {
      throw new DamagedDataException("The message's body is too short for its session data");
    }
    return new Body(
        new BodyPart(message, payloadStart, length - payloadStart),
        sessionLength == NONE ? null : new BodyPart(message, HEAD, sessionLength));
  }

  private static boolean startsFrame(long firstBytes) {
    return firstBytes >>> Byte.SIZE == MARKER;
  }
}
