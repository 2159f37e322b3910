package dev.pannier.internal.message;

import dev.pannier.internal.engine.bytes.Streams;
import dev.pannier.internal.guard.Damage;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The caller's bytes or stream, as they come. */
final class RawInput extends BlockInput {
  /** Holds the longest header. The buffer grows only if the stream keeps filling it. */
  private static final int FIRST_SIZE = 1024;

  private static final int MAX_SIZE = 64 * 1024;

  private final InputStream stream;
  private boolean endedWhilePeeking;

  RawInput(byte[] message, int length) {
    super(null);
    stream = InputStream.nullInputStream();
    bytes = message;
    end = length;
    last = true;
  }

  RawInput(InputStream stream) {
    this(new byte[0], stream);
  }

  /** Continues a stream whose first bytes have been taken. */
  RawInput(byte[] start, InputStream stream) {
    super(null);
    this.stream = stream;
    bytes = Arrays.copyOf(start, Math.max(start.length, FIRST_SIZE));
    end = start.length;
  }

  /** Returns a byte of the header, or -1 if the input ends before it. Nothing is consumed. */
  int peek(int index) {
    while (index >= end && !last) {
      readMore();
    }
    endedWhilePeeking |= index >= end;
    return index < end ? bytes[index] & 0xFF : -1;
  }

  boolean endedWhilePeeking() {
    return endedWhilePeeking;
  }

  @Override
  void nextBlock() {
    if (end == bytes.length && end < MAX_SIZE) {
      bytes = new byte[end * 8];
    }
    position = 0;
    end = 0;
    readMore();
  }

  /** Does not wait: a socket's end may never come. */
  @Override
  void checkEnded() {
    if (available() > 0 && fill()) {
      throw Damage.trailingBytes();
    }
  }

  @Override
  public int available() {
    return position < end || last ? end - position : Streams.available(stream);
  }

  private void readMore() {
    try {
      int count = stream.read(bytes, end, bytes.length - end);
      last = count < 0;
      end += Math.max(count, 0);
    } catch (IOException | RuntimeException e) {
      throw Failures.ofStream("read from", e);
    }
  }
}
