package dev.pannier.internal.engine.bytes;

import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Working memory that one call borrows. No content carries over: every user treats what it finds as
 * garbage.
 *
 * <p>A platform thread keeps its own, because an atomic instruction here would wait for all of the
 * thread's recent allocations to reach memory. Virtual threads, which may be countless, share a
 * fixed number. Either way it is held weakly: idle memory goes at the next collection, and nothing
 * pins Pannier's loader. A re-entrant call gets fresh memory.
 */
public final class Scratch {
  public static final int TYPE_GUESSES = 256;
  public static final int KEY_GUESS_BITS = 8;

  /**
   * What is idle is dropped after so many calls. It must stay young, since storing into an old
   * object is slow under G1; and on a thread that is always busy, it would pin what it last saw.
   */
  private static final int MAX_REUSES = 2048;

  static final int CHARS = 4096;

  private static final int FIRST_BUFFER_SIZE = 1024;
  private static final int SHARED_SLOTS =
      Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 4;
  private static final int OWN = -1;

  private static final int LARGE_BYTES = 64 * 1024;
  private static final int MAX_KEPT_BYTES = 32 * 1024 * 1024;
  private static final LargeArrays<byte[]> BUFFERS = new LargeArrays<>(MAX_KEPT_BYTES);
  private static final LargeArrays<int[]> TABLES =
      new LargeArrays<>(MAX_KEPT_BYTES / Integer.BYTES);

  private static final ThreadLocal<WeakReference<Scratch>> OF_THREAD = new ThreadLocal<>();
  private static final AtomicReferenceArray<@Nullable WeakReference<Scratch>> SHARED =
      new AtomicReferenceArray<>(SHARED_SLOTS);
  private static final @Nullable Class<?> VIRTUAL_THREAD =
      Class.forName(Object.class.getModule(), "java.lang.VirtualThread");

  public final long hashMultiplier = ThreadLocalRandom.current().nextLong() | 1;

  public final char[] typeGuesses = new char[TYPE_GUESSES];

  /** By a map key's hash, a check value above a guess at the id of an equal string. */
  public final long[] keyGuesses = new long[1 << KEY_GUESS_BITS];

  public int calls;
  public int[] openObjects = new int[32];

  /** The last writer and reader, if they are fit to serve again. */
  public @Nullable Object idleWriter;

  public @Nullable Object idleReader;

  /** The JDK's streams that the hooks keep here, since a new one is costly. */
  public @Nullable Object idleStreams;

  private byte[] buffer = new byte[FIRST_BUFFER_SIZE];
  private char @Nullable [] chars;
  private int @Nullable [] table;
  private byte @Nullable [] largeBuffer;
  private int @Nullable [] largeTable;
  private boolean hasLarge;

  private final WeakReference<Scratch> self = new WeakReference<>(this);
  private final int slot;
  private boolean busy;

  private Scratch(int slot) {
    this.slot = slot;
  }

  public static Scratch borrow() {
    Thread thread = Thread.currentThread();
    if (thread.getClass() == VIRTUAL_THREAD) {
      return borrowShared((int) thread.getId() & (SHARED_SLOTS - 1));
    }
    WeakReference<Scratch> kept = OF_THREAD.get();
    Scratch scratch = kept == null ? null : kept.get();
    if (scratch == null || scratch.busy) {
      scratch = new Scratch(OWN);
      OF_THREAD.set(scratch.self);
    }
    scratch.busy = true;
    return scratch;
  }

  private static Scratch borrowShared(int slot) {
    WeakReference<Scratch> kept = SHARED.getAndSet(slot, null);
    Scratch scratch = kept == null ? null : kept.get();
    return scratch == null ? new Scratch(slot) : scratch;
  }

  public void giveBack() {
    if ((++calls & (MAX_REUSES - 1)) == 0) {
      idleWriter = null;
      idleReader = null;
      idleStreams = null;
    }
    if (hasLarge) {
      giveBackLarge();
    }
    if (slot == OWN) {
      busy = false;
    } else {
      SHARED.setRelease(slot, self);
    }
  }

  private void giveBackLarge() {
    if (largeBuffer != null) {
      BUFFERS.offer(largeBuffer);
    }
    if (largeTable != null) {
      TABLES.offer(largeTable);
    }
    largeBuffer = null;
    largeTable = null;
    hasLarge = false;
  }

  /** Returns the buffer for small messages, of whatever size. */
  public byte[] buffer() {
    return buffer;
  }

  /** Returns a buffer of at least {@code size} bytes, without the earlier one's content. */
  public byte[] buffer(int size) {
    if (size > LARGE_BYTES) {
      byte[] kept = BUFFERS.take(size);
      largeBuffer = kept != null ? kept : new byte[size];
      hasLarge = true;
      return largeBuffer;
    }
    if (buffer.length < size) {
      buffer = new byte[size];
    }
    return buffer;
  }

  public char[] chars() {
    if (chars == null) {
      chars = new char[CHARS];
    }
    return chars;
  }

  /** Returns an array of at least {@code size} ints; possibly the one that it returned before. */
  public int[] table(int size) {
    if (size > LARGE_BYTES / Integer.BYTES) {
      if (largeTable == null || largeTable.length < size) {
        int[] kept = TABLES.take(size);
        largeTable = kept != null ? kept : new int[size];
        hasLarge = true;
      }
      return largeTable;
    }
    if (table == null || table.length < size) {
      table = new int[size];
    }
    return table;
  }
}
