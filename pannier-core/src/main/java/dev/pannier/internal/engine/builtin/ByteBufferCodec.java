package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.schema.Builtin;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A {@link ByteBuffer}: all of its content, its position and limit, and its modes. */
final class ByteBufferCodec extends LeafCodec {
  private static final int LITTLE_ENDIAN = 1;
  private static final int READ_ONLY = 2;
  private static final int DIRECT = 4;
  private static final int PIECE = 8192;

  ByteBufferCodec() {
    super(Builtin.BYTE_BUFFER);
  }

  @Override
  void encode(ByteWriter out, Object value) {
    ByteBuffer buffer = (ByteBuffer) value;
    out.writeInt(buffer.position());
    out.writeInt(buffer.limit());
    out.writeByte(
        (buffer.order() == ByteOrder.LITTLE_ENDIAN ? LITTLE_ENDIAN : 0)
            | (buffer.isReadOnly() ? READ_ONLY : 0)
            | (buffer.isDirect() ? DIRECT : 0));
    out.writeCount(buffer.capacity());
    for (ByteBuffer rest = buffer.duplicate().clear(); rest.hasRemaining(); ) {
      int piece = Math.min(PIECE, rest.remaining());
      int at = out.reserve(piece);
      rest.get(out.buffer(), at, piece);
    }
  }

  @Override
  Object decode(ByteReader in) {
    int position = in.readInt();
    int limit = in.readInt();
    int modes = in.readByte();
    ByteBuffer buffer = ByteBuffer.wrap(in.readBytes(in.readCount()));
    if ((modes & DIRECT) != 0) {
      buffer = ByteBuffer.allocateDirect(buffer.capacity()).put(buffer).clear();
    }
    buffer.limit(limit).position(position);
    return ((modes & READ_ONLY) != 0 ? buffer.asReadOnlyBuffer() : buffer)
        .order((modes & LITTLE_ENDIAN) != 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
  }
}
