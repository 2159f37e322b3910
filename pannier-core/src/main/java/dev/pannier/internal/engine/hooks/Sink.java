package dev.pannier.internal.engine.hooks;

import java.io.ByteArrayOutputStream;

/**
 * Takes the bytes of one of the JDK's streams, which writes a few at a time: so there is no lock.
 */
@SuppressWarnings("UnsynchronizedOverridesSynchronized")
final class Sink extends ByteArrayOutputStream {
  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (length > buf.length - count) {
      super.write(bytes, offset, length);
    } else {
      System.arraycopy(bytes, offset, buf, count, length);
      count += length;
    }
  }

  @Override
  public void reset() {
    count = 0;
  }

  @Override
  public int size() {
    return count;
  }

  /** Returns the array whose first {@link #size} bytes were written. */
  byte[] bytes() {
    return buf;
  }
}
