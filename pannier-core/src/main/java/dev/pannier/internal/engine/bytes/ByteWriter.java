package dev.pannier.internal.engine.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pannier.LimitExceededException;
import dev.pannier.internal.guard.LimitErrors;
import dev.pannier.spi.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects a message in a buffer, which either grows or is emptied into a stream when full. */
public class ByteWriter {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  public static final int STREAM_BUFFER_SIZE = 16 * 1024;

  /** Bulk data passes through a stream's buffer in pieces of this size. */
  private static final int PIECE = 8 * 1024;

  /** How much of a stream is held back for the sake of {@link #rewind}. */
  private static final int MAX_HELD = 4 * 1024 * 1024;

  private static final int SHORT_TEXT = 24;

  protected final Scratch scratch;
  private final Limits limits;
  private final @Nullable OutputStream sink;
  protected final int headroom;

  private byte[] buffer;
  private int end;
  private int position;
  private long flushed;
  private int holds;

  /** Writes to {@code sink}, or if that is null collects after {@code headroom} unused bytes. */
  protected ByteWriter(Scratch scratch, Limits limits, @Nullable OutputStream sink, int headroom) {
    this.scratch = scratch;
    this.limits = limits;
    this.sink = sink;
    this.headroom = headroom;
    this.buffer = sink == null ? scratch.buffer() : scratch.buffer(STREAM_BUFFER_SIZE);
    this.end = sink == null ? buffer.length : STREAM_BUFFER_SIZE;
    this.position = headroom;
  }

  /** Starts the next message of a writer that has no stream. */
  protected final void restart() {
    byte[] small = scratch.buffer();
    if (buffer != small) {
      buffer = small;
      end = small.length;
    }
    position = headroom;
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
    if (end - position > Long.BYTES) {
      buffer[position] = (byte) tag;
      Bytes.putLong(buffer, position + 1, value);
      position += 1 + width;
    } else {
      writeByte(tag);
      for (int i = 0; i < width; i++) {
        writeByte((int) (value >> (Byte.SIZE * i)));
      }
    }
  }

  /**
   * Writes a count: seven bits per byte, lowest first, with the top bit set on all but the last.
   */
  public final void writeCount(int count) {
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
    for (int done = 0; done < count; ) {
      int piece = piece(count - done, width);
      int at = reserve(piece * width);
      PrimitiveArrays.encode(array, offset + done, piece, buffer, at);
      done += piece;
    }
  }

  /** Writes one byte and then a short Latin-1 string, the most common step of all. */
  @SuppressWarnings("deprecation") // The one way to copy a string's bytes with no allocation.
  public final void writeLatin1(int tag, String text) {
    int length = text.length();
    int at = reserve(length + 1);
    byte[] bytes = buffer;
    bytes[at] = (byte) tag;
    text.getBytes(0, length, bytes, at + 1);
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
      try {
        sink.write(buffer, 0, position);
      } catch (IOException e) {
        throw new StreamFailure(e);
      }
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
    if (sink != null && (holds == 0 || position > MAX_HELD)) {
      flush();
    }
    long needed = (long) position + size;
    if (needed > buffer.length) {
      checkSize(needed);
      long ceiling = Math.min(limits.maxMessageSize(), MAX_ARRAY_LENGTH - headroom) + headroom;
      long roomy = Math.max(needed + needed / 8, 2L * buffer.length);
      byte[] larger = scratch.buffer((int) Math.min(roomy, ceiling));
      System.arraycopy(buffer, 0, larger, 0, position);
      buffer = larger;
    }
    // A stream gets its bytes in pieces, however large a buffer an earlier message left.
    end = sink == null ? buffer.length : (int) Math.min(buffer.length, needed + STREAM_BUFFER_SIZE);
  }

  private void checkSize(long size) {
    if (size - headroom > limits.maxMessageSize()) {
      throw LimitErrors.messageSize(limits);
    }
    if (size > MAX_ARRAY_LENGTH) {
      throw new LimitExceededException(
          "The message is too large for a byte array. Write it to a stream");
    }
  }
}
