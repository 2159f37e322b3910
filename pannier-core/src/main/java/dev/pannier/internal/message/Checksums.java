package dev.pannier.internal.message;

import dev.pannier.internal.guard.Damage;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The blocks of a body that has a checksum.
 *
 * <pre>
 *   +--------------------------+------------+-------------+------------+
 *   | 0xFF: more, 0xFE: last   | length (2) | bytes       | CRC32C (4) |
 *   +--------------------------+------------+-------------+------------+
 * </pre>
 *
 * <p>The CRC covers the header and every block up to here, without their CRCs. So a block can be
 * verified before it is parsed, and cannot be moved, repeated or dropped.
 */
final class Checksums {
  static final int MAX_BLOCK = 0xFFFF;

  private static final int MORE = 0xFF;
  private static final int LAST = 0xFE;
  private static final int PREFIX = 3;

  private final CRC32C crc = new CRC32C();

  Checksums(byte[] header) {
    crc.update(header);
  }

  /** Appends {@code data} to {@code wire} as one block or more. */
  void write(PooledBytes data, boolean last, PooledBytes wire) {
    int done = 0;
    do {
      int length = Math.min(MAX_BLOCK, data.size - done);
      int start = wire.size;
      wire.addNumber((last && done + length == data.size ? LAST : MORE) << 16 | length, PREFIX);
      wire.add(data.bytes, done, length);
      crc.update(wire.bytes, start, PREFIX + length);
      wire.addNumber((int) crc.getValue(), Integer.BYTES);
      done += length;
    } while (done < data.size);
  }

  /** Returns the verified bytes of the blocks in {@code below}. */
  BlockInput read(BlockInput below) {
    return new BlockInput(below) {
      @Override
      void nextBlock() {
        int marker = below.takeNumber(1);
        int length = below.takeNumber(2);
        // Only the last block may be empty, or a stream of empty ones would pass no limit.
        if (marker != LAST && (marker != MORE || length == 0)) {
          throw Damage.of("a checksummed block has no valid start");
        }
        Slice block = below.take(length + Integer.BYTES);
        crc.update(marker);
        crc.update(length >> Byte.SIZE);
        crc.update(length);
        crc.update(block.bytes, block.offset, length);
        if (ByteBuffer.wrap(block.bytes).getInt(block.offset + length) != (int) crc.getValue()) {
          throw Damage.of("its checksum does not match");
        }
        bytes = block.bytes;
        position = block.offset;
        end = position + length;
        last = marker == LAST;
      }
    };
  }
}
