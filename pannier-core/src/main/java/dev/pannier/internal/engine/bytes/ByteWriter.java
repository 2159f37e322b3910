package dev.pannier.internal.engine.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pannier.LimitExceededException;
import dev.pannier.internal.guard.LimitErrors;
import dev.pannier.spi.Limits;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects a message in a buffer, which either grows or is emptied into a stream when full. */
public class ByteWriter {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  static final int STREAM_BUFFER_SIZE = 16 * 1024;

  /** Bulk data passes through a stream's buffer in pieces of this size. */
  private static final int PIECE = 8 * 1024;

  /** How much of a stream is held back for the sake of {@link #rewind}. */
  private static final int MAX_HELD = 4 * 1024 * 1024;

  public static final int HEADER_LENGTH = 3;

  private static final int SHORT_TEXT = 24;

  protected final Scratch scratch;
  private Limits limits;
  private @Nullable OutputStream sink;
  private int headerLength;

  private byte[] buffer;
  private int end;
  private int position;
  private long flushed;
  private int holds;

  protected ByteWriter(Scratch scratch, Limits limits) {
    this.scratch = scratch;
    this.limits = limits;
    this.buffer = scratch.buffer();
  }

  protected final void setLimits(Limits limits) {
    this.limits = limits;
  }

  /**
   * Starts a message.
   *
   * @param header none or three bytes, the first lowest
   * @param sink where the bytes go, or null to collect them
   */
  public final void start(int header, @Nullable OutputStream sink) {
    byte[] small = scratch.buffer();
    if (buffer != small) {
      buffer = small;
    }
    this.sink = sink;
    end = endWithin(STREAM_BUFFER_SIZE);
    Bytes.putInt(small, 0, header);
    headerLength = header == 0 ? 0 : HEADER_LENGTH;
    position = headerLength;
    flushed = 0;
  }

  public final int headerLength() {
    return headerLength;
  }

  /** Lets go of the caller's stream. */
  protected final void detach() {
    sink = null;
  }

  /** Claims the next {@code size} bytes, and returns their offset in {@link #buffer()}. */
  public final int reserve(int size) {
    int at = position;
    if (size > end - at) {
      makeRoom(size);
      at = position;
    }
    position = at + size;
    return at;
  }

  /** Returns the buffer, which is valid until the next call that writes. */
  public final byte[] buffer() {
    return buffer;
  }

  public final void writeByte(int value) {
    int at = reserve(1);
    buffer[at] = (byte) value;
  }

  public final void writeShort(int tag, int value) {
    int at = reserve(3);
    buffer[at] = (byte) tag;
    Bytes.putShort(buffer, at + 1, (short) value);
  }

  public final void writeShort(int value) {
    int at = reserve(2);
    Bytes.putShort(buffer, at, (short) value);
  }

  public final void writeInt(int tag, int value) {
    int at = reserve(5);
    buffer[at] = (byte) tag;
    Bytes.putInt(buffer, at + 1, value);
  }

  public final void writeInt(int value) {
    int at = reserve(4);
    Bytes.putInt(buffer, at, value);
  }

  public final void writeLong(int tag, long value) {
    int at = reserve(9);
    buffer[at] = (byte) tag;
    Bytes.putLong(buffer, at + 1, value);
  }

  public final void writeLong(long value) {
    int at = reserve(8);
    Bytes.putLong(buffer, at, value);
  }

  /** Writes a tag and the low bytes of a number. There is no branch on the width to mispredict. */
  public final void writeSigned(int tag, long value, int width) {
    if (!writeSignedIfRoom(tag, value, width)) {
      int at = reserve(1 + width);
      buffer[at] = (byte) tag;
      Bytes.putLowBytes(buffer, at + 1, value, width);
    }
  }

  public final boolean writeSignedIfRoom(int tag, long value, int width) {
    int at = position;
    if (end - at <= Long.BYTES) {
      return false;
    }
    byte[] bytes = buffer;
    bytes[at] = (byte) tag;
    Bytes.putLong(bytes, at + 1, value);
    position = at + 1 + width;
    return true;
  }

  /**
   * Writes a count: seven bits per byte, lowest first, with the top bit set on all but the last.
   */
  public final void writeCount(int count) {
    if (count < 0x80) {
      writeByte(count);
    } else {
      writeLongCount(count);
    }
  }

  /** Writes a tag and a count. */
  public final void writeCount(int tag, int count) {
    if (count < 0x80) {
      writeShort(tag | count << Byte.SIZE);
    } else {
      writeByte(tag);
      writeLongCount(count);
    }
  }

  private void writeLongCount(int count) {
    for (; count >= 0x80; count >>>= 7) {
      writeByte(count | 0x80);
    }
    writeByte(count);
  }

  /** Writes a few bytes, such as a definition, in one piece. */
  public final void writeBytes(byte[] bytes) {
    int at = reserve(bytes.length);
    System.arraycopy(bytes, 0, buffer, at, bytes.length);
  }

  /** Writes a name as its length and its UTF-8. */
  public final void writeName(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    writeCount(bytes.length);
    writeBytes(bytes);
  }

  /** Writes {@code count} elements of a primitive array, each {@code width} bytes wide. */
  public final void writeElements(Object array, int offset, int count, int width) {
    if ((long) count * width <= end - position) {
      PrimitiveArrays.encode(array, offset, count, buffer, position);
      position += count * width;
      return;
    }
    for (int done = 0; done < count; ) {
      int piece = piece(count - done, width);
      int at = reserve(piece * width);
      PrimitiveArrays.encode(array, offset + done, piece, buffer, at);
      done += piece;
    }
  }

  /**
   * Writes a short Latin-1 string after its length, the most common step of all. Returns false, and
   * writes nothing, for any other string or if the buffer is full.
   */
  @SuppressWarnings("deprecation") // The one way to copy a string's bytes with no allocation.
  public final boolean writeIfShortLatin1(@Nullable String text) {
    if (text == null) {
      return false;
    }
    int length = text.length();
    int at = position;
    if (length > Latin1.MAX_SHORT || length >= end - at || !Latin1.fitsShort(text)) {
      return false;
    }
    byte[] bytes = buffer;
    position = at + 1 + length;
    bytes[at] = (byte) length;
    text.getBytes(0, length, bytes, at + 1);
    return true;
  }

  /** The same, after a tag. */
  protected final boolean writeIfShortLatin1(int tag, String text) {
    int at = position;
    position = at + 1;
    if (writeIfShortLatin1(text)) {
      buffer[at] = (byte) tag;
      return true;
    }
    position = at;
    return false;
  }

  @SuppressWarnings("deprecation")
  public final void writeLatin1(String text) {
    for (int done = 0; done < text.length(); ) {
      int piece = piece(text.length() - done, 1);
      int at = reserve(piece);
      text.getBytes(done, done + piece, buffer, at);
      done += piece;
    }
  }

  /** Writes the string's chars as they are, so that a lone surrogate survives. */
  public final void writeUtf16(String text) {
    int length = text.length();
    if (length <= SHORT_TEXT) {
      int at = reserve(2 * length);
      for (int i = 0; i < length; i++) {
        Bytes.putChar(buffer, at + 2 * i, text.charAt(i));
      }
      return;
    }
    char[] chars = scratch.chars();
    for (int done = 0; done < length; ) {
      int piece = Math.min(length - done, chars.length);
      text.getChars(done, done + piece, chars, 0);
      writeElements(chars, 0, piece, 2);
      done += piece;
    }
  }

  /** Returns a point to {@link #rewind} to. Each call needs a call of {@link #release}. */
  protected final long hold() {
    holds++;
    return flushed + position;
  }

  protected final void release() {
    holds--;
  }

  /** Forgets what was written since {@code point}; false if the stream already has some of it. */
  protected final boolean rewind(long point) {
    if (point < flushed) {
      return false;
    }
    position = (int) (point - flushed);
    return true;
  }

  public final byte[] toByteArray() {
    checkSize(position);
    return Arrays.copyOf(buffer, position);
  }

  /** Passes the buffer's content on to the stream. */
  public final void flush() {
    if (sink != null) {
      checkMessageSize(flushed + position);
      Streams.write(sink, buffer, position);
      flushed += position;
      position = 0;
    }
  }

  private int piece(int count, int width) {
    if (sink != null) {
      return Math.min(count, PIECE / width);
    }
    checkSize(position + (long) count * width);
    return count;
  }

  private void makeRoom(int size) {
    if (sink != null
        && (long) position + size > STREAM_BUFFER_SIZE
        && (holds == 0 || position > MAX_HELD)) {
      flush();
    }
    long needed = (long) position + size;
    if (needed > buffer.length) {
      checkSize(needed);
      long ceiling =
          Math.min(limits.maxMessageSize(), MAX_ARRAY_LENGTH - headerLength) + headerLength;
      long roomy = Math.max(needed + needed / 8, 2L * buffer.length);
      byte[] larger = scratch.buffer((int) Math.min(roomy, ceiling));
      System.arraycopy(buffer, 0, larger, 0, position);
      buffer = larger;
    }
    end =
        endWithin(holds == 0 ? Math.max(needed, STREAM_BUFFER_SIZE) : needed + STREAM_BUFFER_SIZE);
  }

  /** A stream gets its bytes in pieces, however large a buffer an earlier message left. */
  private int endWithin(long piece) {
    return sink == null ? buffer.length : (int) Math.min(buffer.length, piece);
  }

  private void checkMessageSize(long size) {
    LimitErrors.checkMessageSize(size - headerLength, limits);
  }

  private void checkSize(long size) {
    checkMessageSize(size);
    if (size > MAX_ARRAY_LENGTH) {
      throw new LimitExceededException(
          "The message is too large for a byte array. Write it to a stream");
    }
  }
}
