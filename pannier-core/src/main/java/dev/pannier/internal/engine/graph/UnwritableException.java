package dev.pannier.internal.engine.graph;

import dev.pannier.SerializationException;

/** A value that no setting would make storable, such as a thread or a plain lambda. */
public final class UnwritableException extends SerializationException {
  private static final long serialVersionUID = 1L;

  public UnwritableException(String message) {
    super(message);
  }
}
