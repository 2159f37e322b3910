package dev.pannier.hazelcast.internal.serialization;

import java.io.IOException;
import java.io.InputStream;

/** The next bytes of a stream. Closing it leaves that stream open. */
final class Window extends InputStream {
  private final InputStream in;
  private int left;

  Window(InputStream in, int length) {
    this.in = in;
    this.left = length;
  }

  @Override
  public int read() throws IOException {
    if (left == 0) {
      return -1;
    }
    left--;
    return in.read();
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (left == 0) {
      return length == 0 ? 0 : -1;
    }
    int count = in.read(target, offset, Math.min(length, left));
    left -= Math.max(0, count);
    return count;
  }

  @Override
  public int available() throws IOException {
    return Math.min(left, in.available());
  }
}
