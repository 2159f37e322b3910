package dev.pannier.internal.engine.bytes;

import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A few large primitive arrays of one type, which all threads share. They are held softly, so they
 * outlast the collections that a large message causes, and give way when memory runs short.
 */
final class LargeArrays<T> {
  /**
   * Threads that are waiting for a processor hold arrays too, so there are more than processors.
   */
  private static final int SLOTS = 32;

  /** Only this many slots take the longest arrays. The others take up to an eighth of that. */
  private static final int FULL_SLOTS = Math.min(16, Runtime.getRuntime().availableProcessors());

  private final AtomicReferenceArray<@Nullable SoftReference<T>> idle =
      new AtomicReferenceArray<>(SLOTS);
  private final int maxLength;

  LargeArrays(int maxLength) {
    this.maxLength = maxLength;
  }

  /** Returns an array of at least this length, or null. One that is too short is dropped. */
  @Nullable T take(int length) {
    for (int slot = 0; slot < SLOTS; slot++) {
      SoftReference<T> kept = idle.get(slot) == null ? null : idle.getAndSet(slot, null);
      T array = kept == null ? null : kept.get();
      if (array != null && Array.getLength(array) >= length) {
        return array;
      }
    }
    return null;
  }

  void offer(T array) {
    SoftReference<T> kept = new SoftReference<>(array);
    int length = Array.getLength(array);
    int slots = length <= maxLength / 8 ? SLOTS : length <= maxLength ? FULL_SLOTS : 0;
    for (int slot = 0; slot < slots; slot++) {
      if (idle.get(slot) == null && idle.compareAndSet(slot, null, kept)) {
        return;
      }
    }
  }
}
