package dev.pannier.cli.text;

import dev.pannier.SerializationException;
import dev.pannier.storage.StorageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Puts a failure into one line. */
public final class Failures {
  /** What helps when the heap is too small for a message. */
  public static final String MORE_HEAP =
      "Give the command a larger heap, as in JDK_JAVA_OPTIONS=-Xmx8g";

  private Failures() {}

  /** Returns the failure's message, after its class unless the message was written for people. */
  public static String describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "Out of memory. " + MORE_HEAP;
    }
    if (failure instanceof UncheckedIOException unchecked) {
      return describe(Objects.requireNonNull(unchecked.getCause()));
    }
    // A plain IOException holds the operating system's words, such as "No space left on device".
    boolean forPeople =
        failure instanceof SerializationException
            || failure instanceof StorageException
            || failure instanceof CommandException
            || failure.getClass() == IOException.class;
    return oneLine(forPeople ? "" + failure.getMessage() : failure.toString());
  }

  /** Returns {@code text} escaped, with each line break and the space around it as one space. */
  public static String oneLine(String text) {
    return Escapes.visible(
        String.join(" ", text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList()));
  }
}
