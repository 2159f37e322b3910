package dev.pannier.kryo.internal;

import dev.pannier.kryo.internal.guard.Guard;
import dev.pannier.kryo.internal.guard.GuardedInput;
import dev.pannier.kryo.internal.guard.GuardedKryo;
import dev.pannier.kryo.internal.guard.WeakHold;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A thread-safe, re-entrant format made of Kryo instances, which are neither. */
public final class PooledFormat implements Format {
  /*
   * A call takes an instance out of the pool, so a nested call gets another. The pool has a fixed
   * number of slots, however many threads there are. An instance whose call failed is not put back:
   * Kryo.reset() does not clear all that a failure leaves behind.
   *
   * An instance caches the classes that it has met. If one of those could be unloaded, the pool
   * holds the instance weakly, and stops handing it out after the next garbage collection. Without
   * the second rule, an instance that is always in use would keep a dropped loader forever.
   */

  private static final int SLOTS =
      Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 8;
  private static final int PROBES = 4;

  /** Slots are this far apart so that each has its own cache line. */
  private static final int SPACING = 16;

  /** Each slot holds nothing, a {@link GuardedKryo} or a weak reference to one. */
  private final AtomicReferenceArray<@Nullable Object> idle =
      new AtomicReferenceArray<>(SLOTS * SPACING);

  private final String name;
  private final Supplier<GuardedKryo> factory;

  /** Makes the first instance at once, so that a faulty set-up fails where it was given. */
  public PooledFormat(String name, Supplier<GuardedKryo> factory) {
    this.name = name;
    this.factory = factory;
    release(factory.get());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void write(@Nullable Object value, OutputStream out, FormatContext context)
      throws IOException {
    GuardedKryo kryo = acquire();
    kryo.writeMessage(value, out, new Guard(context));
    release(kryo);
  }

  @Override
  public @Nullable Object read(InputStream in, FormatContext context) throws IOException {
    return read(new GuardedInput(in, new Guard(context)));
  }

  @Override
  public @Nullable Object read(byte[] bytes, int offset, int length, FormatContext context)
      throws IOException {
    return read(new GuardedInput(bytes, offset, length, new Guard(context)));
  }

  private @Nullable Object read(GuardedInput input) throws IOException {
    GuardedKryo kryo = acquire();
    Object value = kryo.readMessage(input);
    release(kryo);
    return value;
  }

  private GuardedKryo acquire() {
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = slot(probe);
      Object held = idle.get(slot) == null ? null : idle.getAndSet(slot, null);
      if (held instanceof GuardedKryo kryo) {
        return kryo;
      }
      if (held instanceof WeakHold weak) {
        GuardedKryo kryo = weak.getUntilNextCollection();
        if (kryo != null) {
          return kryo;
        }
      }
    }
    return factory.get();
  }

  private void release(GuardedKryo kryo) {
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = slot(probe);
      if (idle.get(slot) == null) {
        // If two threads race for the slot, one idle instance is lost, which does no harm.
        idle.setRelease(slot, kryo.hold());
        return;
      }
    }
  }

  private static int slot(int probe) {
    return ((System.identityHashCode(Thread.currentThread()) + probe) & (SLOTS - 1)) * SPACING;
  }
}
