package dev.pannier.internal.guard;

import dev.pannier.ReadListener;
import dev.pannier.internal.Settings;
import dev.pannier.spi.FormatContext;
import dev.pannier.spi.Limits;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The loader, expectations and budgets of one write or read. */
public final class Call implements FormatContext {
  /** The JIT inlines no method whose signature names a class that is not loaded. */
  @SuppressWarnings("UnusedVariable")
  private static final Class<?> LOADED = ReadListener.class;

  private final Settings settings;
  private final ClassLoader loader;
  private final Class<?> expectedType;
  private final @Nullable ReadListener listener;
  private long allocated;

  private @Nullable HashWork hashWork;

  public Call(
      Settings settings,
      ClassLoader loader,
      Class<?> expectedType,
      @Nullable ReadListener listener) {
    this.settings = settings;
    this.loader = loader;
    this.expectedType = expectedType;
    this.listener = listener;
  }

  public Settings settings() {
    return settings;
  }

  public @Nullable ReadListener listener() {
    return listener;
  }

  /** Returns a call with these arguments and full budgets: this one, which has ended, if it can. */
  public Call next(
      Settings settings,
      ClassLoader loader,
      Class<?> expectedType,
      @Nullable ReadListener listener) {
    return this.settings == settings
            && this.loader == loader
            && this.expectedType == expectedType
            && this.listener == listener
            && hashWork == null
            && allocated == 0
        ? this
        : new Call(settings, loader, expectedType, listener);
  }

  public HashWork hashWork() {
    if (hashWork == null) {
      hashWork = new HashWork(limits());
    }
    return hashWork;
  }

  @Override
  public Limits limits() {
    return settings.limits();
  }

  @Override
  public ClassLoader classLoader() {
    return loader;
  }

  @Override
  public Class<?> loadClass(String name) {
    return settings.allowList().load(name, loader);
  }

  @Override
  public void checkAllowed(Class<?> type) {
    settings.allowList().check(type);
  }

  @Override
  public Class<?> expectedType() {
    return expectedType;
  }

  @Override
  public void checkRoot(Class<?> type) {
    ExpectedType.check(expectedType, type);
  }

  @Override
  public void chargeAllocation(long bytes) {
    if (bytes > limits().maxAllocation() - allocated) {
      throw LimitErrors.allocation(limits());
    }
    allocated += bytes;
  }

  @Override
  public void chargeHashing(Collection<? extends @Nullable Object> keys) {
    hashWork().chargeTable(keys);
  }

  @Override
  public void fieldSkipped(Class<?> type, String field) {
    if (listener != null && !settings.changes().isRetired(type, field)) {
      listener.fieldSkipped(type, field);
    }
  }
}
