package dev.pannier.storage;

import dev.pannier.SerializationException;
import java.time.Duration;

/**
 * Hears of trouble and of old data. It is called on the thread that met them, outside every lock.
 * An exception that it throws is logged and changes nothing.
 *
 * <p>A storage that is given no listener logs unreadable values and dead letters as warnings, to
 * the {@link System.Logger} named {@code dev.pannier.storage}.
 */
public interface StorageListener {

  /** A value could not be read. Its bytes are kept. */
  default void unreadable(Location location, SerializationException failure) {}

  /** An attempt at a message failed, and the next may begin after {@code delay}. */
  default void retryScheduled(Location location, int attempts, Duration delay, Throwable failure) {}

  /** A message has become a dead letter. */
  default void deadLettered(Location location, int attempts, String error) {}

  /** A value was read without one of its fields, which {@code type} lacks and has not retired. */
  default void fieldSkipped(Location location, Class<?> type, String field) {}

  /** A value was read from a format other than the one that the serializer writes. */
  default void otherFormatRead(Location location, String format) {}
}
