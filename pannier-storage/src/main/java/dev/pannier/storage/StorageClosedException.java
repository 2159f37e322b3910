package dev.pannier.storage;

/** The storage was closed before the call, or during it. */
public final class StorageClosedException extends StorageException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception. */
  public StorageClosedException() {
    super("The storage is closed. Open it again, and get its stores and queues from the new one");
  }
}
