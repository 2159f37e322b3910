package dev.pannier.internal.message;

import dev.pannier.LimitExceededException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * A growing run of bytes whose array is borrowed for one call.
 *
 * <p>The pool is striped by thread id. Unlike a {@code ThreadLocal} it does not grow with the
 * number of threads, and serves a new virtual thread as well as an old one.
 */
final class PooledBytes {
  // What one call may borrow at once.
  static final int WIRE = 0;
  static final int PLAIN_BLOCK = 1;
  static final int COMPRESSED_BLOCK = 2;

  /** Keeps each stripe on a cache line of its own. */
  private static final int STRIPE_WIDTH = 16;

  private static final int STRIPES =
      Math.min(64, Integer.highestOneBit(Runtime.getRuntime().availableProcessors() * 4));
  private static final int FIRST_SIZE = 1024;
  private static final int MAX_KEPT_SIZE = 128 * 1024;
  private static final int MAX_ARRAY_SIZE = Integer.MAX_VALUE - 8;
  private static final byte[] RETURNED = {};
  private static final AtomicReferenceArray<byte[]> POOL =
      new AtomicReferenceArray<>(STRIPES * STRIPE_WIDTH);

  private final int slot;
  byte[] bytes;
  int size;

  /** Borrows the calling thread's array for this use, or makes one if that is taken. */
  PooledBytes(int use) {
    int stripe = (int) Thread.currentThread().getId() & (STRIPES - 1);
    slot = stripe * STRIPE_WIDTH + use;
    byte[] pooled = POOL.getAndSet(slot, null);
    bytes = pooled != null ? pooled : new byte[FIRST_SIZE];
  }

  void reserve(int more) {
    if (more > bytes.length - size) {
      grow((long) size + more);
    }
  }

  void add(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  /** Appends the low {@code width} bytes of {@code value}, the highest first. */
  void addNumber(int value, int width) {
    reserve(width);
    for (int shift = (width - 1) * Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      bytes[size++] = (byte) (value >> shift);
    }
  }

  byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Gives the array back. A format that kept its stream can no longer reach it. */
  void release() {
    if (bytes.length <= MAX_KEPT_SIZE) {
      POOL.setRelease(slot, bytes);
    }
    bytes = RETURNED;
    size = 0;
  }

  private void grow(long needed) {
    if (needed > MAX_ARRAY_SIZE) {
      throw new LimitExceededException(
          "The message is too large for a byte array. Write it to a stream or a file");
    }
    long doubled = Math.max(2L * bytes.length, needed);
    bytes = Arrays.copyOf(bytes, (int) Math.min(doubled, MAX_ARRAY_SIZE));
  }
}
