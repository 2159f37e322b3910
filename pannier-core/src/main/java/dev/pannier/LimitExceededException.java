package dev.pannier;

import org.jspecify.annotations.Nullable;

/**
 * A limit on size, depth, memory or work was passed. The message names the builder method that
 * raises it.
 */
public final class LimitExceededException extends SerializationException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception that has no cause. */
  public LimitExceededException(String message) {
    super(message);
  }

  /** Creates an exception that was caused by another. */
  public LimitExceededException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
