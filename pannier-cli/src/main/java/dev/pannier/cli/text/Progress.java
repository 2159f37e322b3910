package dev.pannier.cli.text;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Says every few seconds how far some work has come. Short work says nothing. */
public final class Progress {
  private static final long INTERVAL = Duration.ofSeconds(2).toNanos();

  private final PrintWriter err;
  private final LongSupplier nanoTime;
  private final long total;
  private long lastReport;

  public Progress(PrintWriter err, LongSupplier nanoTime, long total) {
    this.err = err;
    this.nanoTime = nanoTime;
    this.total = total;
    this.lastReport = nanoTime.getAsLong();
  }

  public void reached(long done) {
    long now = nanoTime.getAsLong();
    if (now - lastReport >= INTERVAL) {
      lastReport = now;
      long all = Math.max(1, Math.max(total, done));
      err.printf(
          "%s of %s values (%s%%)%n", Figures.count(done), Figures.count(all), 100 * done / all);
      err.flush();
    }
  }
}
