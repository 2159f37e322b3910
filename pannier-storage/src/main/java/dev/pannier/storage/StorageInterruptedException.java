package dev.pannier.storage;

/** The thread was interrupted, and still is. No message was added or taken. */
public final class StorageInterruptedException extends StorageException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception. */
  public StorageInterruptedException() {
    super("The thread was interrupted", new InterruptedException());
  }
}
