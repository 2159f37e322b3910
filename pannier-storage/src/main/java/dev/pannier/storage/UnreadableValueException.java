package dev.pannier.storage;

import dev.pannier.SerializationException;

/** A stored value could not be read. Its bytes are kept, and other values are not affected. */
public final class UnreadableValueException extends SerializationException {
  private static final long serialVersionUID = 1L;

  private final Location location;
  private final SerializationException reason;

  /** Creates the exception. */
  public UnreadableValueException(Location location, SerializationException reason) {
    super("Cannot read " + location + ". " + reason.getMessage(), reason);
    this.location = location;
    this.reason = reason;
  }

  /** Returns the store and the key. */
  public Location location() {
    return location;
  }

  /** Returns the cause, whose type tells damage from a missing class or format, and so on. */
  public SerializationException reason() {
    return reason;
  }
}
