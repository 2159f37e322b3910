package dev.pannier;

import org.jspecify.annotations.Nullable;

/**
 * The stored value does not fit the class as it is now, or is not of the type that the caller
 * expects.
 */
public final class IncompatibleClassException extends SerializationException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception that has no cause. */
  public IncompatibleClassException(String message) {
    super(message);
  }

  /** Creates an exception that was caused by another. */
  public IncompatibleClassException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
