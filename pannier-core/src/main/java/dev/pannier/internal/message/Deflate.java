package dev.pannier.internal.message;

import dev.pannier.spi.Compression;
import java.io.IOException;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/** Each block is a raw Deflate stream (RFC 1951). */
class Deflate implements Compression {
  @Override
  public String name() {
    return "deflate";
  }

  @Override
  public int id() {
    return 1;
  }

  @Override
  public int defaultLevel() {
    return 6;
  }

  @Override
  public int maxLevel() {
    return Deflater.BEST_COMPRESSION;
  }

  /** Output that would not fit in the block's own length is of no use, so it is not finished. */
  @Override
  public int maxCompressedLength(int length) {
    return length;
  }

  @Override
  public int compress(byte[] block, int length, byte[] target, int targetOffset, int level) {
    Deflater deflater = new Deflater(level, true);
    try {
      deflater.setInput(block, 0, length);
      deflater.finish();
      int written = 0;
      while (written < length && !deflater.finished()) {
        written += deflater.deflate(target, targetOffset + written, length - written);
      }
      return written;
    } finally {
      deflater.end();
    }
  }

  @Override
  public void decompress(byte[] source, int offset, int length, byte[] target, int targetLength)
      throws IOException {
    Inflater inflater = new Inflater(true);
    try {
      inflater.setInput(source, offset, length);
      if (inflater.inflate(target, 0, targetLength) != targetLength
          || !inflater.finished()
          || inflater.getRemaining() != 0) {
        throw new ZipException("The block does not have its stated length");
      }
    } catch (DataFormatException e) {
      throw new IOException(e);
    } finally {
      inflater.end();
    }
  }
}
