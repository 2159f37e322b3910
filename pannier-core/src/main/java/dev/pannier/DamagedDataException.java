package dev.pannier;

import org.jspecify.annotations.Nullable;

/** The bytes were cut or changed after they were written. Reading them again cannot succeed. */
public final class DamagedDataException extends SerializationException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception that has no cause. */
  public DamagedDataException(String message) {
    super(message);
  }

  /** Creates an exception that was caused by another. */
  public DamagedDataException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
