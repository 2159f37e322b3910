package dev.pannier.internal.engine.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pannier.internal.guard.Damage;
import dev.pannier.internal.guard.LimitErrors;
import dev.pannier.spi.Limits;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a message from an array, or from a stream through a buffer, and keeps the budget for what
 * the read allocates.
 *
 * <p>No length is trusted before its bytes are there. From an array that is a comparison. From a
 * stream, whatever holds the result grows as the bytes arrive.
 */
public class ByteReader {
  private static final int SHORT_TEXT = 24;
  private static final int ARRAY_OVERHEAD = 16;
  private static final int STRING_OVERHEAD = 24 + ARRAY_OVERHEAD;

  /** An array from a stream is at most this many times as large as its part that has arrived. */
  private static final int GROWTH = 8;

  protected Limits limits;
  byte[] buffer;
  int position;
  int limit;
  private @Nullable StreamSource source;
  private long allocationLeft;

  /** The bytes received, less the values that room was made for: each takes at least one byte. */
  long credit;

  public ByteReader(byte[] bytes, int offset, int length, Limits limits) {
    this.limits = limits;
    restart(bytes, offset, length);
  }

  public final void restart(byte[] bytes, int offset, int length) {
    this.buffer = bytes;

    this.position = offset;
    this.limit = offset + length;
    this.credit = length;
    this.allocationLeft = limits.maxAllocation();
  }

  /** Lets go of the caller's bytes and stream. */
  @SuppressWarnings("NullAway") // A null is stored with no barrier, and only a restart follows.
  protected final void release() {
    buffer = null;
    source = null;
  }

  /** Makes the reader go on from a stream when its array ends. It may then overwrite the array. */
  public final void pullFrom(InputStream stream, Scratch scratch) {
    source = new StreamSource(stream, scratch, limit - position);
  }

  /** Holds the bytes that are there at the start to the limit. */
  public final void checkMessageSize() {
    LimitErrors.checkMessageSize(limit - position, limits);
  }

  /** Returns a separate reader for a part of the buffer. */
  public final ByteReader slice(int at, int length) {
    return new ByteReader(buffer, at, length, limits);
  }

  /** Counts bytes that are about to be allocated. */
  public final void charge(long bytes) {
    if ((allocationLeft -= bytes) < 0) {
      throw LimitErrors.allocation(limits);
    }
  }

  /** Consumes the next {@code size} bytes, and returns their offset in {@link #buffer()}. */
  public final int take(int size) {
    int at = position;
    if (size > limit - at) {
      fill(size);
      at = position;
    }
    position = at + size;
    return at;
  }

  /** Returns the buffer, which is valid until the next call that reads. */
  public final byte[] buffer() {
    return buffer;
  }

  public final int peekByte() {
    if (position >= limit) {
      fill(1);
    }
    return buffer[position] & 0xFF;
  }

  /** Returns the next byte, or 0xFF, which is no tag, if it is not in the buffer yet. */
  public final int glance() {
    int at = position;
    return at < limit ? buffer[at] & 0xFF : 0xFF;
  }

  /** Consumes the byte that {@link #glance} or {@link #peekByte} returned. */
  public final void step() {
    position++;
  }

  public final int readByte() {
    int at = take(1);
    return buffer[at] & 0xFF;
  }

  /** Consumes these bytes if they are next, and in the buffer already. */
  public final boolean skipIfNext(byte @Nullable [] bytes) {
    int at = position;
    if (bytes == null
        || bytes.length > limit - at
        || !Arrays.equals(bytes, 0, bytes.length, buffer, at, at + bytes.length)) {
      return false;
    }
    position = at + bytes.length;
    return true;
  }

  public final short readShort() {
    int at = take(2);
    return Bytes.getShort(buffer, at);
  }

  public final int readInt() {
    int at = take(4);
    return Bytes.getInt(buffer, at);
  }

  public final long readLong() {
    int at = take(8);
    return Bytes.getLong(buffer, at);
  }

  /** Reads a signed number of 1 to 8 bytes. */
  public final long readSigned(int width) {
    int at = position;
    if (limit - at < Long.BYTES) {
      at = take(width);
      return Bytes.getSigned(buffer, at, width);
    }
    return signedAt(at, width);
  }

  public final boolean hasWordAfterTag() {
    return limit - position > Long.BYTES;
  }

  /** Consumes a tag and such a number, if {@link #hasWordAfterTag}. */
  public final long readSignedAfterTag(int width) {
    return signedAt(position + 1, width);
  }

  private long signedAt(int at, int width) {
    position = at + width;
    int unused = -Byte.SIZE * width;
    return Bytes.getLong(buffer, at) << unused >> unused;
  }

  /** Reads what {@link ByteWriter#writeCount} wrote. The result is never negative. */
  public final int readCount() {
    int first = readByte();
    return first < 0x80 ? first : readLongCount(first);
  }

  private int readLongCount(int first) {
    long count = first & 0x7F;
    // A long for a counter keeps the JIT from unrolling this into every caller.
    for (long unit = 1 << 7; unit < 1L << 35; unit <<= 7) {
      int next = readByte();
      count |= (next & 0x7F) * unit;
      if (next < 0x80 && count <= Integer.MAX_VALUE) {
        return (int) count;
      }
    }
    throw Damage.of("a count is out of range");
  }

  /**
   * Takes note that {@code count} values follow, and returns for how many of them room may be made
   * now. From an array that is all of them, since a count that cannot be true is refused.
   */
  public final int expectValues(int count) {
    if (count > credit && source == null) {
      throw Damage.cut();
    }
    int room = (int) Math.min(count, credit);
    credit -= room;
    return room;
  }

  /** Like {@link #expectValues}, for a holder that cannot grow: it reads ahead instead. */
  public final void requireValues(int count) {
    if (count > credit) {
      fill((int) Math.min(Integer.MAX_VALUE, limit - position + count - credit));
    }
    credit -= count;
  }

  public final String readName() {
    int length = readCount();
    int at = take(length);
    charge(STRING_OVERHEAD + 2L * length);
    return new String(buffer, at, length, UTF_8);
  }

  public final String readLatin1(int length) {
    return latin1At(take(length), length);
  }

  @SuppressWarnings("deprecation") // The one constructor that copies Latin-1 with no decoding.
  private String latin1At(int at, int length) {
    charge(STRING_OVERHEAD + (long) length);
    return new String(buffer, 0, at, length);
  }

  /**
   * Reads a short Latin-1 string with its tag; null, and nothing read, if something else is next.
   */
  public final @Nullable String readIfShortLatin1() {
    int length = glance();
    if (length > Latin1.MAX_SHORT || length >= limit - position) {
      return null;
    }
    int at = position + 1;
    position = at + length;
    return latin1At(at, length);
  }

  /** Reads that many characters if all are ASCII and in the buffer; otherwise returns null. */
  public final @Nullable String readIfAscii(int length) {
    if (length > limit - position) {
      return null;
    }
    int bits = 0;
    for (int i = 0; i < length; i++) {
      bits |= buffer[position + i];
    }
    return bits < 0 ? null : readLatin1(length);
  }

  public final String readUtf16(int length) {
    charge(STRING_OVERHEAD);
    if (length > SHORT_TEXT) {
      return readLongUtf16(length);
    }
    int at = take(2 * length);
    charge(2L * length);
    char[] chars = charsFor(length);
    for (int i = 0; i < length; i++) {
      chars[i] = Bytes.getChar(buffer, at + 2 * i);
    }
    return new String(chars, 0, length);
  }

  private String readLongUtf16(int length) {
    if (length > Scratch.CHARS) {
      char[] chars = (char[]) readElements(char.class, length, 2);
      charge(2L * length);
      return new String(chars);
    }
    int at = take(2 * length);
    charge(2L * length);
    char[] chars = charsFor(length);
    PrimitiveArrays.decode(buffer, at, chars, 0, length);
    return new String(chars, 0, length);
  }

  /** Returns room for at most {@link Scratch#CHARS} chars, which is free again at the next call. */
  protected char[] charsFor(int length) {
    return new char[length];
  }

  public final byte[] readBytes(int count) {
    return (byte[]) readElements(byte.class, count, 1);
  }

  /** Reads a primitive array whose elements are {@code width} bytes wide. */
  public final Object readElements(Class<?> elementType, int count, int width) {
    long size = (long) count * width;
    if (size > limit - position) {
      return readArrivingElements(elementType, count, width);
    }
    charge(ARRAY_OVERHEAD + size);
    int at = take((int) size);
    if (elementType == byte.class) {
      return Arrays.copyOfRange(buffer, at, at + count);
    }
    Object array = Array.newInstance(elementType, count);
    PrimitiveArrays.decode(buffer, at, array, 0, count);
    return array;
  }

  private Object readArrivingElements(Class<?> elementType, int count, int width) {
    if (source == null) {
      throw Damage.cut();
    }
    Object array = Array.newInstance(elementType, 0);
    for (int done = 0, capacity = 0; done < count; ) {
      if (width > limit - position) {
        fill(width);
      }
      int piece = Math.min(count - done, (limit - position) / width);
      if (done + piece > capacity) {
        // Steps that divide the count, so that the last but one is small beside the result.
        int larger = count;
        while (larger / GROWTH >= Math.max(done + piece, 1024)) {
          larger /= GROWTH;
        }
        charge((long) (larger - capacity) * width);
        Object previous = array;
        array = Array.newInstance(elementType, larger);
        System.arraycopy(previous, 0, array, 0, done);
        capacity = larger;
      }
      int at = take(piece * width);
      PrimitiveArrays.decode(buffer, at, array, done, piece);
      done += piece;
    }
    return array;
  }

  public final void readInto(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      int piece = Math.max(1, Math.min(length - done, limit - position));
      int at = take(piece);
      System.arraycopy(buffer, at, bytes, offset + done, piece);
      done += piece;
    }
  }

  public final void skip(long size) {
    while (size > limit - position) {
      size -= limit - position;
      position = limit;
      fill(1);
    }
    position += (int) size;
  }

  /** Refuses bytes after the end of the value, without waiting for a stream to end. */
  public final void checkNothingFollows() {
    if (position < limit || (source != null && source.hasMore())) {
      throw Damage.trailingBytes();
    }
  }

  /**
   * Starts or stops keeping the bytes that are consumed, so that {@link #divert} can return to
   * them. An array keeps them anyway.
   */
  public final void keepBytes(boolean keep) {
    if (source != null) {
      source.keep(this, keep);
    }
  }

  /** Returns the offset of the next byte among the kept bytes. */
  public final int keptOffset() {
    return source == null ? position : source.keptOffset(this);
  }

  /** Moves within the kept bytes, while reading from them. */
  public final void seek(int keptOffset) {
    position = keptOffset;
  }

  /** Reads from the kept bytes until the returned bookmark is {@linkplain #resume resumed}. */
  public final Bookmark divert(int keptOffset) {
    Bookmark bookmark = new Bookmark(this);
    if (source != null) {
      buffer = source.kept;
      limit = source.keptSize;
      source = null;
    }
    position = keptOffset;
    // These bytes were passed over once, which proved every count in them.
    credit = Long.MAX_VALUE;
    return bookmark;
  }

  public final void resume(Bookmark bookmark) {
    buffer = bookmark.buffer;
    position = bookmark.position;
    limit = bookmark.limit;
    source = bookmark.source;
    credit = bookmark.credit;
  }

  private void fill(int size) {
    if (source == null) {
      throw Damage.cut();
    }
    source.fill(this, size);
  }

  /** Where a reader was before it was diverted. */
  public static final class Bookmark {
    private final byte[] buffer;
    private final int position;
    private final int limit;
    private final @Nullable StreamSource source;
    private final long credit;

    private Bookmark(ByteReader in) {
      this.buffer = in.buffer;
      this.position = in.position;
      this.limit = in.limit;
      this.source = in.source;
      this.credit = in.credit;
    }
  }
}
