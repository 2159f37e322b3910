package dev.pannier.internal.engine;

import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.engine.bytes.Latin1;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.Tags;
import org.jspecify.annotations.Nullable;

/**
 * Messages that are one box or short string, as keys often are. They need no graph and no buffer.
 */
final class ScalarMessages {
  /** The most bytes that the body of such a message has. */
  static final int MAX_SIZE = 1 + Tags.MAX_SHORT_STRING;

  private static final int TAG_AT = ByteWriter.HEADER_LENGTH;
  private static final int START = TAG_AT + 1;

  private ScalarMessages() {}

  /** Returns the message, or null for any other value. */
  @SuppressWarnings("deprecation") // The one way to copy a string's bytes with no allocation.
  static byte @Nullable [] write(@Nullable Object value, int header) {
    if (value instanceof String text) {
      if (text.length() > Tags.MAX_SHORT_STRING || !Latin1.fitsShort(text)) {
        return null;
      }
      byte[] message = start(header, text.length(), text.length());
      text.getBytes(0, text.length(), message, START);
      return message;
    } else if (value == null || !Scalars.isCommonBox(value)) {
      return null;
    }
    int tag = Scalars.tagOf(value);
    byte[] message = start(header, tag, Scalars.widthOf(tag));
    Bytes.putLowBytes(message, START, Scalars.bitsOf(value), message.length - START);
    return message;
  }

  private static byte[] start(int header, int tag, int size) {
    byte[] message = new byte[START + size];
    Bytes.putInt(message, 0, header | tag << (Byte.SIZE * TAG_AT));
    return message;
  }

  /** Returns the value, or null for any other message, damaged ones included. */
  @SuppressWarnings("deprecation") // The one constructor that copies Latin-1 with no decoding.
  static @Nullable Object read(byte[] message, int length) {
    int tag = message[TAG_AT] & 0xFF;
    int size = length - START;
    if (tag <= Tags.MAX_SHORT_STRING) {
      return size == tag ? new String(message, 0, START, size) : null;
    }
    return Tags.isBox(tag) && size == Scalars.widthOf(tag)
        ? Scalars.boxOf(tag, Bytes.getSigned(message, START, size))
        : null;
  }
}
