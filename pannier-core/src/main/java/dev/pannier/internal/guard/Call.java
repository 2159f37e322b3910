package dev.pannier.internal.guard;

import dev.pannier.ReadListener;
import dev.pannier.internal.Settings;
import dev.pannier.spi.FormatContext;
import dev.pannier.spi.Limits;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The loader, expectations and budgets of one write or read. */
public final class Call implements FormatContext {
  private final Settings settings;
  private final ClassLoader loader;
  private final Class<?> expectedType;
  private final @Nullable ReadListener listener;
  private long allocated;
  private boolean plainResult;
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

  /**
   * Notes that the result is not {@code PostInitializable}. Asking the result itself costs as much
   * as reading a small object, on JDK 17.
   */
  public void resultIsPlain() {
    plainResult = true;
  }

  public boolean isResultPlain() {
    return plainResult;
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
