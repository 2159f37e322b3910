package dev.pannier.internal.message;

import dev.pannier.internal.guard.Damage;
import dev.pannier.internal.guard.LimitErrors;
import dev.pannier.spi.Compression;
import dev.pannier.spi.Limits;
import java.io.IOException;

/**
 * The blocks of a compressed body.
 *
 * <pre>
 *   +------+---------------+-------------------+--------------+
 *   | last | plain length  | stored length     | stored bytes |
 *   +------+---------------+-------------------+--------------+
 *    1 bit   23 bits         24 bits
 * </pre>
 *
 * <p>Each block is compressed on its own; one whose lengths are equal is stored as it is. So no
 * native state need outlive a block, a reader's memory does not depend on what the data claims, and
 * the body's end is known without waiting for the stream's.
 */
final class CompressedBlocks extends BlockInput {
  static final int MAX_BLOCK = 256 * 1024;

  private static final int WIDTH = 3;
  private static final int PREFIX = 2 * WIDTH;
  private static final int LAST = 1 << 23;

  private final BlockInput source;
  private final Compression compression;
  private int plainLength;

  CompressedBlocks(BlockInput source, Compression compression) {
    super(source);
    this.source = source;
    this.compression = compression;
  }

  /** Replaces the content of {@code target} with one block. */
  static void write(
      PooledBytes plain, boolean last, Compression compression, int level, PooledBytes target)
      throws IOException {
    target.size = 0;
    target.reserve(PREFIX + compression.maxCompressedLength(plain.size));
    int compressed = compression.compress(plain.bytes, plain.size, target.bytes, PREFIX, level);
    target.addNumber((last ? LAST : 0) | plain.size, WIDTH);
    target.addNumber(Math.min(compressed, plain.size), WIDTH);
    if (compressed < plain.size) {
      target.size += compressed;
    } else {
      target.add(plain.bytes, 0, plain.size);
    }
  }

  /** Uses up the body to refuse one that is too large, at no cost of decompressing it. */
  void checkStatedSize(Limits limits) {
    for (long total = 0; !last; ) {
      takeStored();
      total += plainLength;
      if (total > limits.maxMessageSize()) {
        throw LimitErrors.messageSize(limits);
      }
    }
  }

  @Override
  void nextBlock() {
    Slice stored = takeStored();
    if (bytes.length < plainLength) {
      bytes = new byte[plainLength];
    }
    if (stored.length == plainLength) {
      System.arraycopy(stored.bytes, stored.offset, bytes, 0, plainLength);
    } else {
      try {
        compression.decompress(stored.bytes, stored.offset, stored.length, bytes, plainLength);
      } catch (IOException e) {
        throw Damage.of("a block is not valid " + compression.name() + " data", e);
      }
    }
    position = 0;
    end = plainLength;
  }

  private Slice takeStored() {
    int first = source.takeNumber(WIDTH);
    int storedLength = source.takeNumber(WIDTH);
    plainLength = first & ~LAST;
    if (plainLength > MAX_BLOCK || storedLength == 0 || storedLength > plainLength) {
      throw Damage.of("a compressed block has an impossible length");
    }
    Slice stored = source.take(storedLength);
    last = (first & LAST) != 0;
    return stored;
  }
}
