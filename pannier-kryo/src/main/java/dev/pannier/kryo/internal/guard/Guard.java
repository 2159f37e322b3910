package dev.pannier.kryo.internal.guard;

import dev.pannier.LimitExceededException;
import dev.pannier.SerializationException;
import dev.pannier.UnavailableClassException;
import dev.pannier.spi.FormatContext;
import dev.pannier.spi.Limits;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * The checks of one call. It remembers the first that failed, because some of Kryo's serializers
 * catch every exception and carry on with a null.
 */
public final class Guard {
  private final FormatContext context;
  private final Limits limits;
  private long steps;
  private @Nullable SerializationException failure;

  public Guard(FormatContext context) {
    this.context = context;
    this.limits = context.limits();
  }

  public FormatContext context() {
    return context;
  }

  /** Loads an allowed class. A missing one may be skipped, so only a refusal is remembered. */
  public Class<?> loadClass(String name) {
    try {
      return context.loadClass(name);
    } catch (UnavailableClassException e) {
      throw e.isMissing() ? e : fail(e);
    }
  }

  public void checkAllowed(Class<?> type) {
    try {
      context.checkAllowed(type);
    } catch (SerializationException e) {
      throw fail(e);
    }
  }

  public void chargeAllocation(long bytes) {
    try {
      context.chargeAllocation(bytes);
    } catch (SerializationException e) {
      throw fail(e);
    }
  }

  void chargeHashing(Collection<? extends @Nullable Object> keys) {
    try {
      context.chargeHashing(keys);
    } catch (SerializationException e) {
      throw fail(e);
    }
  }

  /** Counts comparisons that {@link FormatContext#chargeHashing} does not know of. */
  public void chargeSteps(long more) {
    steps += more;
    if (steps > limits.maxHashWork()) {
      throw fail(
          new LimitExceededException(
              "Comparing the members of its collections would cost more than "
                  + limits.maxHashWork()
                  + " steps. If that is expected, raise maxHashWork(...)"));
    }
  }

  SerializationException tooDeep() {
    return fail(
        new LimitExceededException(
            "The value is nested deeper than "
                + limits.maxDepth()
                + " levels. If that is expected, raise maxDepth(...), or use the native format,"
                + " format(\"pannier\"), whose chains may be any length"));
  }

  /** Makes the call fail, whatever becomes of the returned exception. */
  public SerializationException fail(SerializationException e) {
    if (failure == null) {
      failure = e;
    }
    return e;
  }

  void rethrowFailure() {
    if (failure != null) {
      throw failure;
    }
  }
}
