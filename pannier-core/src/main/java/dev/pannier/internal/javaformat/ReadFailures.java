package dev.pannier.internal.javaformat;

import dev.pannier.IncompatibleClassException;
import dev.pannier.LimitExceededException;
import dev.pannier.SerializationException;
import dev.pannier.UnavailableClassException;
import dev.pannier.internal.guard.Damage;
import dev.pannier.internal.message.Failures;
import java.io.EOFException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter.FilterInfo;
import java.io.OptionalDataException;
import java.time.zone.ZoneRulesException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sorts an object stream's exceptions into Pannier's. The JDK uses the same types for damage, for
 * changed classes and for what hooks throw, so who threw one counts as much as its type.
 */
final class ReadFailures {
  private static final int MAX_CAUSES = 16;

  /** The JDK's messages about changed classes. They name classes and members, and no values. */
  private static final Pattern CLASS_CHANGE =
      Pattern.compile(
          "([\\w.$;\\[]+; )?(local class incompatible: .*|incompatible types for field [\\w$]+"
              + "|no valid constructor|cannot bind .*|class invalid for deserialization"
              + "|Serializable incompatible with Externalizable)"
              + "|cannot assign instance of .*"
              + "|enum constant [\\w$]+ does not exist in class [\\w.$]+",
          Pattern.UNICODE_CHARACTER_CLASS);

  private ReadFailures() {}

  static SerializationException explain(Throwable failure) {
    Throwable origin = failure;
    for (int i = 0; i < MAX_CAUSES && origin.getCause() != null; i++) {
      if (origin instanceof SerializationException) {
        break;
      }
      origin = origin.getCause();
    }
    if (origin instanceof SerializationException known) {
      return known;
    }
    if (!isThrownByJdk(origin)) {
      return origin instanceof EOFException || origin instanceof OptionalDataException
          ? incompatible("its readObject or readExternal does not match the data", failure)
          : Failures.ofRead(failure);
    }
    String message = String.valueOf(failure.getMessage());
    if (CLASS_CHANGE.matcher(message).matches()) {
      return incompatible(message, failure);
    }
    if (failure instanceof InvalidClassException && message.startsWith("filter status")) {
      return new SerializationException("The JVM's serial filter refuses the message", failure);
    }
    if (origin instanceof ZoneRulesException) {
      return new IncompatibleClassException(
          "The message holds a time zone that this JVM does not know. Update its zone data",
          failure);
    }
    if (origin instanceof ReflectiveOperationException
        || (origin instanceof ClassCastException && origin != failure)) {
      return incompatible("a record or a lambda does not match the data", failure);
    }
    return Damage.of("it is not a valid Java stream", failure);
  }

  /** Explains a rejection by {@code jdk.serialFilter}, which does not say which rule it applied. */
  static SerializationException filtered(FilterInfo info) {
    Class<?> type = info.serialClass();
    if (type == null || info.arrayLength() >= 0) {
      return new LimitExceededException("The message passes a limit of the JVM's jdk.serialFilter");
    }
    return UnavailableClassException.notAllowed(
        type.getName(),
        "Class " + type.getName() + " is not allowed: the JVM's jdk.serialFilter rejects it");
  }

  /** Returns whether only the JDK's code lies between the throw and the stream. */
  private static boolean isThrownByJdk(Throwable failure) {
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (frame.getMethodName().equals("readObject0")
          || frame.getClassName().equals(GuardedInput.class.getName())) {
        return true;
      }
      if (!isJdkModule(frame.getModuleName())) {
        return false;
      }
    }
    return false;
  }

  private static boolean isJdkModule(@Nullable String name) {
    return name != null && (name.startsWith("java.") || name.startsWith("jdk."));
  }

  private static SerializationException incompatible(String how, Throwable cause) {
    return new IncompatibleClassException(
        "A class has changed in a way that the \"java\" format cannot follow: " + how, cause);
  }
}
