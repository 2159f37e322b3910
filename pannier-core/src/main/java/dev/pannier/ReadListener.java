package dev.pannier;

/**
 * Hears what one read left out or took from older data. It is called on the reading thread, and an
 * exception that it throws fails the read.
 */
public interface ReadListener {

  /**
   * The message holds a field that {@code type} does not have and has not {@linkplain RetiredFields
   * retired}. Most likely a newer version of the class wrote it, and writing the result back would
   * erase it. A field is reported at least once for each message that holds it.
   *
   * <p>Data that a hook or codec leaves unread is reported, and retired, as the field {@code
   * "(unread)"}.
   */
  default void fieldSkipped(Class<?> type, String field) {}

  /**
   * The message is not in the format that this serializer writes.
   *
   * @param format its name, or {@code "fallback"} for data without a header
   */
  default void otherFormatRead(String format) {}
}
