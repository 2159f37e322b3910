package dev.pannier.inspect;

import dev.pannier.SerializationException;
import dev.pannier.UnreadableFormatException;
import dev.pannier.internal.Arguments;
import dev.pannier.internal.message.Message;
import dev.pannier.spi.Limits;

/**
 * The wrapping of a message in any format: what its header says, and the body inside. It needs no
 * class of the application, nor the format itself.
 *
 * <p>An envelope is immutable, but keeps the array that it was given, which must not change
 * afterwards. Unless stated otherwise, a failure is a {@link SerializationException}.
 */
public final class Envelope {
  private final byte[] message;
  private final Limits limits;
  private final Message header;

  private Envelope(byte[] message, Limits limits) {
    this.message = message;
    this.limits = limits;
    this.header = Message.open(message, limits);
  }

  /**
   * Reads the header of a message. The limits on size and on allocation apply to its body.
   *
   * @throws UnreadableFormatException if it has no header and is not a Java stream
   */
  public static Envelope of(byte[] message, Limits limits) {
    return new Envelope(Arguments.notNull(message, "message"), Arguments.notNull(limits, "limits"));
  }

  /** Returns the name of the format, such as {@code "pannier"}. */
  public String format() {
    return header.formatName();
  }

  /** Returns the name of the compression. A message that did not shrink has {@code "none"}. */
  public String compression() {
    return header.compressionName();
  }

  /** Returns whether the message carries a checksum. */
  public boolean hasChecksum() {
    return header.hasChecksum();
  }

  /** Returns what the format wrote: verified against the checksum, if any, and decompressed. */
  public byte[] body() {
    Message opened = Message.open(message, limits);
    byte[] body = StoredMessage.unpack(opened.bodyStream(), limits);
    opened.checkEnded();
    return body;
  }

  /**
   * Returns a message with the same format and body, and another wrapping.
   *
   * @throws IllegalArgumentException if there is no such compression
   */
  public byte[] repack(String compression, boolean checksum) {
    return header.rewrap(body(), Arguments.notNull(compression, "compression"), checksum);
  }
}
