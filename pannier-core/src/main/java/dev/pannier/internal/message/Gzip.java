package dev.pannier.internal.message;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.ZipException;

/** Each block is a GZIP member (RFC 1952) with no optional fields. */
final class Gzip extends Deflate {
  /** The magic value, Deflate, no flags, no time, no extra flags, an unknown system. */
  private static final byte[] HEADER = {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, (byte) 0xFF};

  private static final int OVERHEAD = HEADER.length + Long.BYTES;

  @Override
  public String name() {
    return "gzip";
  }

  @Override
  public int id() {
    return 2;
  }

  @Override
  public int maxCompressedLength(int length) {
    return length + OVERHEAD;
  }

  @Override
  public int compress(byte[] block, int length, byte[] target, int targetOffset, int level) {
    System.arraycopy(HEADER, 0, target, targetOffset, HEADER.length);
    int start = targetOffset + HEADER.length;
    int deflated = super.compress(block, length, target, start, level);
    littleEndian(target).putLong(start + deflated, trailer(block, length));
    return deflated + OVERHEAD;
  }

  @Override
  public void decompress(byte[] source, int offset, int length, byte[] target, int targetLength)
      throws IOException {
    int start = offset + HEADER.length;
    if (length < OVERHEAD || !Arrays.equals(source, offset, start, HEADER, 0, HEADER.length)) {
      throw new ZipException("The block has no GZIP header");
    }
    int deflated = length - OVERHEAD;
    super.decompress(source, start, deflated, target, targetLength);
    if (littleEndian(source).getLong(start + deflated) != trailer(target, targetLength)) {
      throw new ZipException("The block does not match its GZIP trailer");
    }
  }

  private static long trailer(byte[] block, int length) {
    CRC32 crc = new CRC32();
    crc.update(block, 0, length);
    return (long) length << Integer.SIZE | crc.getValue();
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
