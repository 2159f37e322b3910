package dev.pannier.storage.testkit;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that a test moves by hand. */
public final class ManualClock implements InstantSource {
  private final AtomicLong skipped = new AtomicLong();
  private volatile InstantSource base = InstantSource.fixed(Instant.now());

  /** Moves the time on. */
  public void advance(Duration time) {
    skipped.addAndGet(time.toMillis());
  }

  /** Lets the time pass by itself from now on. Until then it stands still. */
  public void start() {
    base = InstantSource.system();
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochMilli(base.millis() + skipped.get());
  }
}
