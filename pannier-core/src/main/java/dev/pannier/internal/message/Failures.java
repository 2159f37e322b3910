package dev.pannier.internal.message;

import dev.pannier.SerializationException;
import dev.pannier.internal.engine.bytes.StreamFailure;
import dev.pannier.internal.guard.Damage;
import dev.pannier.internal.guard.LimitErrors;
import java.io.EOFException;

/** Turns whatever ends a call into the exception that its caller is promised. */
public final class Failures {
  private Failures() {}

  /** The caller's stream knows no field values, so its own words may be quoted. */
  static SerializationException ofStream(String action, Exception cause) {
    return new SerializationException("Could not " + action + " the stream: " + cause, cause);
  }

  public static SerializationException ofRead(Throwable failure) {
    if (failure instanceof StreamFailure stream) {
      return ofStream("read from", stream.thrown());
    }
    return failure instanceof EOFException
        ? Damage.cut(failure)
        : of("Reading the message", failure);
  }

  public static SerializationException ofWrite(Throwable failure) {
    return failure instanceof StreamFailure stream
        ? ofStream("write to", stream.thrown())
        : of("Writing the value", failure);
  }

  private static SerializationException of(String activity, Throwable failure) {
    return failure instanceof SerializationException known ? known : ofCode(activity, failure);
  }

  /** Names the exception that other code threw, but not its message, which may quote a value. */
  static SerializationException ofCode(String activity, Throwable failure) {
    if (failure instanceof StackOverflowError overflow) {
      return LimitErrors.stackOverflow(overflow);
    }
    if (failure instanceof OutOfMemoryError exhausted) {
      return LimitErrors.outOfMemory(exhausted);
    }
    return new SerializationException(
        activity + " failed with " + failure.getClass().getName() + ". See the cause", failure);
  }
}
