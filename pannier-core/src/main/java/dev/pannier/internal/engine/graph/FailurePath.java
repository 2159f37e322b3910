package dev.pannier.internal.engine.graph;

import dev.pannier.SerializationException;
import dev.pannier.UnavailableClassException;
import dev.pannier.internal.engine.bytes.StreamFailure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The route to a failure, gathered while its exception unwinds, so that success pays nothing. */
public final class FailurePath {
  private static final int STEPS_AT_EACH_END = 16;

  private final SerializationException failure;
  private final List<String> innermost = new ArrayList<>();
  private final ArrayDeque<String> outermost = new ArrayDeque<>();
  private int omitted;

  private FailurePath(SerializationException failure) {
    this.failure = failure;
  }

  public static String element(int index) {
    return "[" + index + "]";
  }

  /** Returns the step to one of a map's keys and values, counted together. */
  public static String keyOrValue(long index) {
    return "[" + index / 2 + (index % 2 == 0 ? "].key" : "].value");
  }

  /** Returns the step to an element, or to one of a map's keys and values. */
  public static String member(boolean isMap, long index) {
    return isMap ? keyOrValue(index) : element((int) index);
  }

  /** Returns the failure to report for what a hook, constructor or codec threw. */
  public static RuntimeException thrownBy(String code, Class<?> owner, Throwable thrown) {
    if (thrown instanceof VirtualMachineError error) {
      throw error;
    }
    Throwable cause = thrown;
    for (int i = 0; cause != null && i < STEPS_AT_EACH_END; i++, cause = cause.getCause()) {
      if (cause instanceof SerializationException || cause instanceof StreamFailure) {
        return (RuntimeException) cause;
      }
      if (cause instanceof StackOverflowError overflow) {
        throw overflow;
      }
    }
    // Its message may quote a value, so only the cause has it.
    return new SerializationException(
        code
            + " of "
            + owner.getName()
            + " threw "
            + thrown.getClass().getName()
            + "; see the cause",
        thrown);
  }

  /** Returns the failure to report for a class that could not be linked or initialized. */
  public static RuntimeException unusable(Class<?> type, LinkageError error) {
    if (error instanceof NoClassDefFoundError
        && error.getCause() instanceof ClassNotFoundException missing
        && missing.getMessage() != null) {
      return UnavailableClassException.missing(missing.getMessage(), error);
    }
    return thrownBy("The initialization", type, error);
  }

  /** Continues {@code path} if it belongs to this exception, and otherwise starts one. */
  static FailurePath of(@Nullable FailurePath path, RuntimeException thrown) {
    if (path != null && path.failure == thrown) {
      return path;
    }
    if (thrown instanceof StreamFailure) {
      throw thrown;
    }
    return new FailurePath(
        thrown instanceof SerializationException failure
            ? failure
            : new SerializationException(
                "The value's own code, such as hashCode, a comparator or an iterator, threw "
                    + thrown.getClass().getName()
                    + "; see the cause",
                thrown));
  }

  SerializationException add(String step) {
    if (innermost.size() < STEPS_AT_EACH_END) {
      innermost.add(step);
    } else {
      outermost.addFirst(step);
      if (outermost.size() > STEPS_AT_EACH_END) {
        outermost.removeLast();
        omitted++;
      }
    }
    return failure;
  }

  SerializationException finish(@Nullable String rootClass) {
    if (rootClass == null) {
      return failure;
    }
    // The simple name: without the package, the enclosing classes, or a local class's number.
    StringBuilder path = new StringBuilder(rootClass.replaceFirst("^.*[.$]\\d*(?=\\p{L})", ""));
    outermost.forEach(path::append);
    if (omitted > 0) {
      path.append(".(").append(omitted).append(" more)");
    }
    for (int i = innermost.size() - 1; i >= 0; i--) {
      path.append(innermost.get(i));
    }
    return failure.at(path.toString());
  }
}
