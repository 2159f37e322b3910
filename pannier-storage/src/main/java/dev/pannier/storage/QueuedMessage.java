package dev.pannier.storage;

import java.time.Instant;
import java.util.Optional;

/** A message or a dead letter, as it was when it was listed. */
public interface QueuedMessage {

  /** Returns the number that identifies the message in its queue. */
  long id();

  /** Returns when the message was put. */
  Instant time();

  /** Returns how many attempts have begun since the message was put, or put back. */
  int attempts();

  /** Returns when the message became a dead letter, if it is one. */
  Optional<Instant> deadSince();

  /** Returns why the last attempt failed: the exception's class and the start of its message. */
  Optional<String> error();

  /** Returns a copy of the serialized message, as it was found. */
  byte[] bytes();

  /** Returns whether the storage's own checksum shows the {@link #bytes()} to be damaged. */
  boolean isDamaged();
}
