package dev.pannier.kryo.internal.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.InvalidMarkException;
import org.jspecify.annotations.Nullable;

/** The parts of a {@code ByteBuffer}: its bytes, then its indexes and flags. */
final class ByteBuffers {
  private static final int NO_MARK = -1;

  private ByteBuffers() {}

  static @Nullable Object[] split(Object value) {
    ByteBuffer buffer = (ByteBuffer) value;
    return JdkValues.parts(
        contentOf(buffer),
        buffer.limit(),
        markOf(buffer),
        buffer.position(),
        buffer.isDirect(),
        buffer.isReadOnly(),
        buffer.order() == ByteOrder.BIG_ENDIAN);
  }

  static Object join(Object[] parts) {
    byte[] content = (byte[]) parts[0];
    ByteBuffer buffer =
        (Boolean) parts[4]
            ? ByteBuffer.allocateDirect(content.length).put(0, content)
            : ByteBuffer.wrap(content);
    buffer.limit((Integer) parts[1]);
    if ((Integer) parts[2] != NO_MARK) {
      buffer.position((Integer) parts[2]).mark();
    }
    buffer.position((Integer) parts[3]);
    return ((Boolean) parts[5] ? buffer.asReadOnlyBuffer() : buffer)
        .order((Boolean) parts[6] ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  /** A wrapped array stays shared. Of a slice, no byte outside it is stored. */
  private static byte[] contentOf(ByteBuffer buffer) {
    if (buffer.hasArray()
        && buffer.arrayOffset() == 0
        && buffer.array().length == buffer.capacity()) {
      return buffer.array();
    }
    byte[] content = new byte[buffer.capacity()];
    buffer.duplicate().clear().get(content);
    return content;
  }

  private static int markOf(ByteBuffer buffer) {
    try {
      return buffer.duplicate().reset().position();
    } catch (InvalidMarkException e) {
      return NO_MARK;
    }
  }
}
