package dev.pannier.compression;

import dev.pannier.spi.Compression;
import java.io.IOException;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** Each block is in LZ4's block format. Level 1 is the fast compressor, the others are LZ4 HC. */
public final class Lz4 implements Compression {

  /**
   * Made on first use. This implementation is plain Java with bounds checks: it needs no native
   * library and no {@code Unsafe}, and so no JVM flags.
   */
  private static final class Library {
    static final LZ4Factory FACTORY = LZ4Factory.safeInstance();
  }

  @Override
  public String name() {
    return "lz4";
  }

  @Override
  public int id() {
    return 3;
  }

  @Override
  public int defaultLevel() {
    return 1;
  }

  @Override
  public int maxLevel() {
    return 17;
  }

  @Override
  public int maxCompressedLength(int length) {
    return Library.FACTORY.fastCompressor().maxCompressedLength(length);
  }

  @Override
  public int compress(byte[] block, int length, byte[] target, int targetOffset, int level) {
    LZ4Compressor compressor =
        level == 1 ? Library.FACTORY.fastCompressor() : Library.FACTORY.highCompressor(level);
    return compressor.compress(block, 0, length, target, targetOffset);
  }

  @Override
  public void decompress(byte[] source, int offset, int length, byte[] target, int targetLength)
      throws IOException {
    int restored;
    try {
      restored =
          Library.FACTORY
              .safeDecompressor()
              .decompress(source, offset, length, target, 0, targetLength);
    } catch (LZ4Exception | IndexOutOfBoundsException e) {
      throw new IOException(e);
    }
    if (restored != targetLength) {
      throw new IOException("The block does not have its stated length");
    }
  }
}
