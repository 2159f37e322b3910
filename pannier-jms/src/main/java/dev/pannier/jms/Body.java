package dev.pannier.jms;

import dev.pannier.DamagedDataException;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The body of a message: the serialized payload alone, or a frame that has session data too.
 *
 * <pre>
 * 0        8            12             12 + n
 * | MARKER | n, or NONE | session data | payload |
 * </pre>
 *
 * Numbers are big-endian. A frame is announced in the body and not by a property, because
 * frameworks copy properties from a request to its reply.
 */
final class Body {
  /** 0x89, "PNRJMS" and a version. */
  private static final long MARKER = 0x89_50_4E_52_4A_4D_53_01L;

  private static final int HEAD = Long.BYTES + Integer.BYTES;
  private static final int NONE = -1;

  private Body() {}

  static void write(BytesMessage message, byte[] payload, byte @Nullable [] session)
      throws JMSException {
    // A format without a header may start with any bytes.
    if (session != null || isFrame(payload)) {
      int length = session == null ? NONE : session.length;
      message.writeBytes(ByteBuffer.allocate(HEAD).putLong(MARKER).putInt(length).array());
    }
    if (session != null) {
      message.writeBytes(session);
    }
    message.writeBytes(payload);
  }

  static byte[] payloadOf(BytesMessage message) throws JMSException {
    byte[] body = read(message);
    return isFrame(body)
        ? Arrays.copyOfRange(body, HEAD + Math.max(0, sessionLength(body)), body.length)
        : body;
  }

  static byte @Nullable [] sessionOf(BytesMessage message) throws JMSException {
    byte[] body = read(message);
    int length = isFrame(body) ? sessionLength(body) : NONE;
    return length == NONE ? null : Arrays.copyOfRange(body, HEAD, HEAD + length);
  }

  private static byte[] read(BytesMessage message) throws JMSException {
    // Not getBody: Artemis answers that wrongly for a message that has not been sent.
    message.reset();
    byte[] body = new byte[Math.toIntExact(message.getBodyLength())];
    message.readBytes(body);
    message.reset();
    return body;
  }

  private static boolean isFrame(byte[] body) {
    return body.length >= HEAD && ByteBuffer.wrap(body).getLong() == MARKER;
  }

  private static int sessionLength(byte[] frame) {
    int length = ByteBuffer.wrap(frame).getInt(Long.BYTES);
    if (length < NONE || length > frame.length - HEAD) {
      throw new DamagedDataException("The message's body is too short for its session data");
    }
    return length;
  }
}
