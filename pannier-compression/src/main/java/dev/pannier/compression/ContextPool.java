package dev.pannier.compression;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * A few native contexts, kept from one block to the next: making one takes several times as long as
 * a small block does. An idle context is held weakly, so the next garbage collection frees its
 * memory, and nothing here pins a class loader.
 */
final class ContextPool<C extends Closeable> {
  private static final int SLOTS = 16;
  private static final Cleaner CLEANER = Cleaner.create();

  private final Supplier<C> factory;
  private final AtomicReferenceArray<WeakReference<Owner>> idle = new AtomicReferenceArray<>(SLOTS);

  ContextPool(Supplier<C> factory) {
    this.factory = factory;
  }

  /** Runs {@code job}. Its context is freed at once if it fails, or if it is not to be kept. */
  int use(boolean keep, ToIntFunction<C> job) {
    int slot = (int) Thread.currentThread().getId() & (SLOTS - 1);
    WeakReference<Owner> pooled = idle.getAndSet(slot, null);
    Owner owner = pooled == null ? null : pooled.get();
    if (owner == null) {
      owner = new Owner(factory.get());
    }
    boolean kept = false;
    try {
      int result = job.applyAsInt(owner.context);
      kept = keep && idle.compareAndSet(slot, null, owner.handle);
      return result;
    } finally {
      if (!kept) {
        owner.cleanable.clean();
      }
      Reference.reachabilityFence(owner);
    }
  }

  /** Static, since what the cleaner runs must not reach the owner. */
  private static Runnable closing(Closeable context) {
    return () -> {
      try {
        context.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  /** The context lives as long as this object is reachable. */
  private final class Owner {
    final C context;
    final Cleaner.Cleanable cleanable;
    final WeakReference<Owner> handle = new WeakReference<>(this);

    Owner(C context) {
      this.context = context;
      cleanable = CLEANER.register(this, closing(context));
    }
  }
}
