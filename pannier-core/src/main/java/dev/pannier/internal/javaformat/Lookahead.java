package dev.pannier.internal.javaformat;

import dev.pannier.internal.guard.Damage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A body's bytes, with a view of those that the object stream has not asked for yet. */
final class Lookahead {
  /**
   * A stream need only have delivered this share of what its lengths claim. A lie then costs a
   * fixed multiple of the bytes sent, and a large array is not held twice.
   */
  private static final int STREAM_SHARE = 8;

  private static final int MAX_AHEAD = 1 << 28;

  private final @Nullable InputStream stream;
  private byte[] bytes;
  private int position;
  private int end;
  private long arrived;
  private long claimed;

  Lookahead(byte[] bytes, int offset, int length) {
    this.stream = null;
    this.bytes = bytes;
    position = offset;
    end = offset + length;
    arrived = length;
  }

  Lookahead(InputStream stream) {
    this.stream = stream;
    bytes = new byte[2048];
  }

  int next() {
    require(1);
    return bytes[position++] & 0xFF;
  }

  /** Copies at least one byte, unless none is asked for. */
  int next(byte[] target, int offset, int length) {
    require(Math.min(length, 1));
    int count = Math.min(length, end - position);
    System.arraycopy(bytes, position, target, offset, count);
    position += count;
    return count;
  }

  /** Returns the number in the next {@code width} bytes, and leaves them unread. */
  long peek(int width) {
    require(width);
    long value = 0;
    for (int i = 0; i < width; i++) {
      value = value << Byte.SIZE | (bytes[position + i] & 0xFF);
    }
    return value;
  }

  int buffered() {
    return end - position;
  }

  /**
   * Checks that the message has {@code length} bytes which no earlier claim counted. The claims add
   * up, or nested arrays could each claim the same bytes.
   *
   * @param affordable the most that may be allocated; to look further would prove nothing
   */
  void claim(long length, long affordable) {
    claimed += Math.min(length, Long.MAX_VALUE / 4);
    long missing = (stream == null ? claimed : claimed / STREAM_SHARE) - arrived;
    if (missing > 0) {
      long worthwhile = Math.max(1, Math.min(affordable / STREAM_SHARE, MAX_AHEAD));
      require(
          (int) Math.min(buffered() + missing, stream == null ? Integer.MAX_VALUE : worthwhile));
    }
  }

  /** An object stream reads only what its grammar demands, so an end is always a cut. */
  private void require(int count) {
    while (end - position < count) {
      if (stream == null || !readMore(stream)) {
        throw Damage.cut();
      }
    }
  }

  private boolean readMore(InputStream stream) {
    if (end == bytes.length) {
      int kept = end - position;
      byte[] target = kept > bytes.length / 2 ? new byte[bytes.length * 2] : bytes;
      System.arraycopy(bytes, position, target, 0, kept);
      bytes = target;
      position = 0;
      end = kept;
    }
    try {
      int count = stream.read(bytes, end, bytes.length - end);
      end += Math.max(count, 0);
      arrived += Math.max(count, 0);
      return count >= 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
