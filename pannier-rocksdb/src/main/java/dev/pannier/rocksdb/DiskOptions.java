package dev.pannier.rocksdb;

import dev.pannier.storage.StorageException;

/** Settings of a {@link DiskStorage}. Immutable: each setter returns a changed copy. */
public final class DiskOptions {
  private static final DiskOptions DEFAULTS = new DiskOptions(true, false, false);

  private final boolean sync;
  private final boolean readOnly;
  private final boolean salvage;

  private DiskOptions(boolean sync, boolean readOnly, boolean salvage) {
    this.sync = sync;
    this.readOnly = readOnly;
    this.salvage = salvage;
  }

  /** Returns the options of a writer that syncs every change. */
  public static DiskOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Sets whether a change waits for the disk. Without that it still survives the death of the
   * process, but a power cut may undo the latest changes, and may leave damaged a value of 64 KiB
   * or more that was among them.
   */
  public DiskOptions sync(boolean sync) {
    return new DiskOptions(sync, readOnly, salvage);
  }

  /** Returns whether a change waits for the disk. */
  public boolean sync() {
    return sync;
  }

  /**
   * Sets whether only to look. That needs no lock, touches no file, and works while a writer runs.
   * It shows what was acknowledged before the opening; for later changes, open it again. Every
   * change, and so also {@code poll} and {@code receive}, is a {@link StorageException}. After a
   * power cut, a writer may have to open the directory first.
   */
  public DiskOptions readOnly(boolean readOnly) {
    return new DiskOptions(sync, readOnly, salvage);
  }

  /** Returns whether only to look. */
  public boolean readOnly() {
    return readOnly;
  }

  /**
   * Sets whether to open a directory whose log is missing, or damaged before its end, and lose
   * every change after the damage. Copy the directory first. A log that a crash has merely cut
   * short needs no such consent.
   */
  public DiskOptions salvage(boolean salvage) {
    return new DiskOptions(sync, readOnly, salvage);
  }

  /** Returns whether to give up the changes that follow damage in the log. */
  public boolean salvage() {
    return salvage;
  }
}
