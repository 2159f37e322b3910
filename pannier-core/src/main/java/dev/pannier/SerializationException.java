package dev.pannier;

import org.jspecify.annotations.Nullable;

/**
 * A value could not be written, or a message could not be read.
 *
 * <p>The message says what failed, where, and what to do. It never quotes a field's value or a
 * map's key, so it is safe to log; a {@linkplain #getCause() cause} thrown by other code makes no
 * such promise. Causes that call for different handling have their own subclasses:
 *
 * <ul>
 *   <li>{@link DamagedDataException}: no reader will ever read these bytes.
 *   <li>{@link UnavailableClassException}, {@link IncompatibleClassException} and {@link
 *       UnreadableFormatException}: another version or configuration of the application may.
 *   <li>{@link LimitExceededException}: a higher limit may.
 * </ul>
 */
public class SerializationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private @Nullable String path;

  /** Creates an exception that has no cause. */
  public SerializationException(String message) {
    super(message);
  }

  /** Creates an exception that was caused by another. */
  public SerializationException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /**
   * Returns the route from the root to the value that failed, such as {@code
   * Order.lines[3].product}, or null if the format does not know it. A map's entry is given by its
   * position, as in {@code prices[2].value}.
   */
  public final @Nullable String path() {
    return path;
  }

  /** Sets the {@link #path()} and returns this exception. Formats call this; users need not. */
  public final SerializationException at(String path) {
    this.path = path;
    return this;
  }

  @Override
  public final String getMessage() {
    return path == null ? "" + super.getMessage() : super.getMessage() + " (at " + path + ")";
  }
}
