package dev.pannier.benchmarks.byhand;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** A thread's working memory. */
final class Scratch {
  static final ThreadLocal<Scratch> OF_THREAD = ThreadLocal.withInitial(() -> new Scratch(1024));

  final byte[] bytes;
  final char[] chars;
  private final CharBuffer even;
  private final CharBuffer odd;

  Scratch(int size) {
    bytes = new byte[size];
    chars = new char[size / 2];
    even = charsOf(bytes, 0);
    odd = charsOf(bytes, 1);
  }

  static CharBuffer charsOf(byte[] bytes, int start) {
    return ByteBuffer.wrap(bytes, start, bytes.length - start).order(LITTLE_ENDIAN).asCharBuffer();
  }

  /** Stores {@code text} as UTF-16 at {@code position} of {@link #bytes}. */
  void put(int position, String text) {
    text.getChars(0, text.length(), chars, 0);
    ((position & 1) == 0 ? even : odd).put(position >> 1, chars, 0, text.length());
  }
}
