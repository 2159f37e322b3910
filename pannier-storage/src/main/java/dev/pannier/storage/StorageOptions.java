package dev.pannier.storage;

import dev.pannier.storage.internal.Checks;
import dev.pannier.storage.internal.Listeners;
import java.time.InstantSource;

/** Settings that every kind of storage takes. Immutable: each setter returns a changed copy. */
public final class StorageOptions {
  private static final StorageOptions DEFAULTS =
      new StorageOptions(InstantSource.system(), Listeners.logging());

  private final InstantSource clock;
  private final StorageListener listener;

  private StorageOptions(InstantSource clock, StorageListener listener) {
    this.clock = clock;
    this.listener = listener;
  }

  /** Returns the options with the system's clock and a listener that logs. */
  public static StorageOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Sets the clock for expiry and back-off, so that tests need not sleep. Timeouts always pass in
   * real time, and moving the clock does not wake a waiting thread.
   */
  public StorageOptions clock(InstantSource clock) {
    return new StorageOptions(Checks.notNull(clock, "clock"), listener);
  }

  /** Returns the clock. */
  public InstantSource clock() {
    return clock;
  }

  /** Sets the listener, in place of the one that logs. */
  public StorageOptions listener(StorageListener listener) {
    return new StorageOptions(clock, Checks.notNull(listener, "listener"));
  }

  /** Returns the listener. */
  public StorageListener listener() {
    return listener;
  }
}
