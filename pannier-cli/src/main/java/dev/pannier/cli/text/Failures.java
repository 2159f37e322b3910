package dev.pannier.cli.text;

import dev.pannier.SerializationException;

/** Puts a failure into one line. */
public final class Failures {
  private Failures() {}

  /** Returns the failure's message, after its class unless the message was written for people. */
  public static String describe(Throwable failure) {
    return oneLine(
        failure instanceof SerializationException known ? known.getMessage() : failure.toString());
  }

  /** Returns {@code text} with each line break, and the space around it, as one space. */
  public static String oneLine(String text) {
    return text.strip().replaceAll("\\s*\\R\\s*", " ");
  }
}
