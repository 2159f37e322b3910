package dev.pannier.storage;

import dev.pannier.storage.internal.Checks;
import java.util.function.Consumer;

/** Settings of a {@linkplain ObjectStore#rewrite rewrite}. Each setter returns a changed copy. */
public final class RewriteOptions {
  private static final RewriteOptions DEFAULTS = new RewriteOptions(false, report -> {});

  private final boolean dryRun;
  private final Consumer<RewriteReport> progress;

  private RewriteOptions(boolean dryRun, Consumer<RewriteReport> progress) {
    this.dryRun = dryRun;
    this.progress = progress;
  }

  /** Returns the options of a real run that reports no progress. */
  public static RewriteOptions defaults() {
    return DEFAULTS;
  }

  /** Sets whether to do and report everything except the replacing. */
  public RewriteOptions dryRun(boolean dryRun) {
    return new RewriteOptions(dryRun, progress);
  }

  /** Returns whether nothing is to be replaced. */
  public boolean dryRun() {
    return dryRun;
  }

  /**
   * Sets who gets the report so far, after every few hundred values and after each store or queue.
   * An exception that it throws stops the rewrite, and what has been rewritten stays so.
   */
  public RewriteOptions progress(Consumer<RewriteReport> progress) {
    return new RewriteOptions(dryRun, Checks.notNull(progress, "progress"));
  }

  /** Returns who gets the report so far. */
  public Consumer<RewriteReport> progress() {
    return progress;
  }
}
