package dev.pannier.internal.engine.bytes;

import java.lang.invoke.VarHandle;
import java.lang.ref.SoftReference;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Working memory that one call borrows from a small pool.
 *
 * <p>The pool has a fixed size, so it does not grow with threads, and it holds only primitive
 * arrays, so it pins nothing. No content carries over: every user treats what it finds as garbage.
 * A call that finds its slots taken, such as a re-entrant one, gets fresh memory.
 */
public final class Scratch {
  public static final int TYPE_GUESSES = 512;

  private static final int BUFFER_SIZE = 16 * 1024;
  private static final int MAX_KEPT_BYTES = 32 * 1024 * 1024;
  private static final int PROBES = 3;

  private static final @Nullable Scratch[] POOL =
      new Scratch[Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 4];
  private static final AtomicIntegerFieldUpdater<Scratch> BUSY =
      AtomicIntegerFieldUpdater.newUpdater(Scratch.class, "busy");

  public final byte[] buffer = new byte[BUFFER_SIZE];

  /** By a type's serial number, a guess at its place in {@link #typeSerials}. */
  public final char[] typeGuesses = new char[TYPE_GUESSES];

  /** By a map key's hash, a guess at the id of an equal string. */
  public final int[] keyGuesses = new int[128];

  public long[] typeSerials = new long[32];
  public int[] openObjects = new int[64];

  /** How many objects the last large message had; the next is likely to be alike. */
  public int lastObjectCount;

  private char @Nullable [] chars;

  // Held softly, so that an idle pool gives way when memory runs short.
  private @Nullable SoftReference<byte[]> largeBuffer;
  private @Nullable SoftReference<int[]> table;

  @SuppressWarnings("unused") // Through BUSY.
  private volatile int busy = 1;

  private Scratch() {}

  public static Scratch borrow() {
    int home = (int) Thread.currentThread().getId();
    Scratch scratch = POOL[home & (POOL.length - 1)];
    return scratch != null && BUSY.compareAndSet(scratch, 0, 1) ? scratch : borrowNear(home);
  }

  private static Scratch borrowNear(int home) {
    for (int i = 0; i < PROBES; i++) {
      int slot = (home + i) & (POOL.length - 1);
      Scratch scratch = POOL[slot];
      if (scratch == null) {
        // It is born busy, and the race for the slot only decides whose is kept.
        scratch = new Scratch();
        VarHandle.releaseFence();
        POOL[slot] = scratch;
        return scratch;
      }
      if (BUSY.compareAndSet(scratch, 0, 1)) {
        return scratch;
      }
    }
    return new Scratch();
  }

  public void giveBack() {
    BUSY.lazySet(this, 0);
  }

  char[] chars() {
    if (chars == null) {
      chars = new char[2048];
    }
    return chars;
  }

  /** Returns a buffer of at least {@code size} bytes. */
  byte[] largeBuffer(int size, int preferredSize) {
    byte[] kept = largeBuffer == null ? null : largeBuffer.get();
    if (kept != null && kept.length >= size) {
      return kept;
    }
    byte[] fresh = new byte[preferredSize];
    if (preferredSize <= MAX_KEPT_BYTES) {
      largeBuffer = new SoftReference<>(fresh);
    }
    return fresh;
  }

  /** Returns an array of at least {@code size} ints; possibly the one that it returned before. */
  public int[] table(int size) {
    int[] kept = table == null ? null : table.get();
    if (kept != null && kept.length >= size) {
      return kept;
    }
    int[] fresh = new int[size];
    if (size <= MAX_KEPT_BYTES / Integer.BYTES) {
      table = new SoftReference<>(fresh);
    }
    return fresh;
  }
}
