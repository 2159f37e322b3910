package dev.pannier.kryo.internal.guard;

import com.esotericsoftware.kryo.io.KryoBufferUnderflowException;
import dev.pannier.DamagedDataException;
import dev.pannier.SerializationException;
import org.jspecify.annotations.Nullable;

/** Words this module's errors. Kryo's own messages can quote data, so none is repeated. */
public final class Failures {
  private static final int MAX_PATH_LENGTH = 400;
  private static final int MAX_CAUSES = 64;
  private static final String ELIDED = "...";

  private Failures() {}

  /** The error for a value that Kryo would return wrong. */
  public static SerializationException refused(Class<?> type, String reason) {
    return new SerializationException(
        "The \"kryo\" format cannot write this "
            + type.getTypeName()
            + ": "
            + reason
            + ". Use the native format, format(\"pannier\"), or register a Kryo serializer with"
            + " KryoFormat.builder()");
  }

  public static DamagedDataException damaged(String what) {
    return damaged(what, null);
  }

  public static DamagedDataException damaged(String what, @Nullable Throwable cause) {
    return new DamagedDataException("The message is damaged: " + what, cause);
  }

  /** Puts one more step in front of the path, as {@code e} leaves the value that it names. */
  public static SerializationException within(String step, SerializationException e) {
    String rest = e.path() == null ? "" : e.path();
    if (rest.startsWith(ELIDED)) {
      return e;
    }
    return e.at(rest.length() > MAX_PATH_LENGTH ? ELIDED + rest.substring(1) : step + rest);
  }

  /** Throws the Pannier error, or the error of the JVM, that {@code thrown} wraps, if any. */
  public static void rethrowKnown(Throwable thrown) {
    Throwable cause = thrown;
    for (int i = 0; cause != null && i < MAX_CAUSES; i++, cause = cause.getCause()) {
      if (cause instanceof SerializationException known) {
        throw known;
      } else if (cause instanceof StackOverflowError || cause instanceof OutOfMemoryError) {
        throw (Error) cause;
      } else if (cause instanceof KryoBufferUnderflowException) {
        throw damaged("it ends too soon", cause);
      }
    }
  }

  /** The error for an exception from Kryo or from the code of a stored class. */
  public static SerializationException foreign(String verb, Throwable thrown) {
    rethrowKnown(thrown);
    return new SerializationException(
        "Kryo could not "
            + verb
            + " the value, because a serializer or the value's own code threw "
            + thrown.getClass().getName()
            + ". See the cause",
        thrown);
  }
}
