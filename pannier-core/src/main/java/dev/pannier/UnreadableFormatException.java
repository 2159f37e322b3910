package dev.pannier;

import org.jspecify.annotations.Nullable;

/**
 * The bytes are not a message, or use a format, version, compression or flag that this serializer
 * does not read.
 */
public final class UnreadableFormatException extends SerializationException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception that has no cause. */
  public UnreadableFormatException(String message) {
    super(message);
  }

  /** Creates an exception that was caused by another. */
  public UnreadableFormatException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
