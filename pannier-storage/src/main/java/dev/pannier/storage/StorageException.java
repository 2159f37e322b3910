package dev.pannier.storage;

import org.jspecify.annotations.Nullable;

/**
 * The storage could not do what was asked. A change that was under way may or may not have been
 * made; no change that was acknowledged before is lost.
 */
public class StorageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception that has no cause. */
  public StorageException(String message) {
    super(message);
  }

  /** Creates an exception that was caused by another. */
  public StorageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
