package dev.pannier.kryo.internal.guard;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Holds a Kryo instance without keeping alive the classes that it has cached. */
public final class WeakHold {
  private final WeakReference<GuardedKryo> kryo;
  private final WeakReference<Object> canary = new WeakReference<>(new Object());

  WeakHold(GuardedKryo kryo) {
    this.kryo = new WeakReference<>(kryo);
  }

  /** Returns the instance, or null once a collection has run, even one that found it in use. */
  public @Nullable GuardedKryo getUntilNextCollection() {
    return canary.refersTo(null) ? null : kryo.get();
  }
}
