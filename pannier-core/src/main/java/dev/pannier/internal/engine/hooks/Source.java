package dev.pannier.internal.engine.hooks;

import java.io.InputStream;

/** Bytes for one of the JDK's streams, which reads them one by one: so there is no lock. */
final class Source extends InputStream {
  private byte[] bytes = new byte[64];
  private int position;
  private int size;

  void load(byte[] bytes) {
    this.bytes = bytes;
    position = 0;
    size = bytes.length;
  }

  void clear() {
    position = 0;
    size = 0;
  }

  /** Appends one of at most 64 bytes. */
  void add(int value) {
    bytes[size++] = (byte) value;
  }

  int position() {
    return position;
  }

  @Override
  public int available() {
    return size - position;
  }

  @Override
  public int read() {
    return position < size ? bytes[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    int count = Math.min(length, size - position);
    System.arraycopy(bytes, position, target, offset, count);
    position += count;
    return count == 0 && length > 0 ? -1 : count;
  }
}
