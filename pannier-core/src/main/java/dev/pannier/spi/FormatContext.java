package dev.pannier.spi;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * The allow list, limits and loader of one call to a {@link Format}. Each check throws the fitting
 * {@code SerializationException}, which the format should let pass. Do not keep a context after the
 * call, or share it between threads.
 */
public interface FormatContext {

  /** Returns the serializer's limits. The size of the message is already being checked. */
  Limits limits();

  /** Returns the loader of this call. */
  ClassLoader classLoader();

  /**
   * Checks a name from the data against the allow list, and only then loads the class, without
   * initializing it. Takes any name that {@link Class#getName()} gives.
   */
  Class<?> loadClass(String name);

  /** Checks a class, its superclasses and, for an array, its element type. */
  void checkAllowed(Class<?> type);

  /** Returns the type that the caller expects; {@code Object} if it named none. */
  Class<?> expectedType();

  /**
   * Checks the root's class against the expected type. Call it before any code of the root runs.
   */
  void checkRoot(Class<?> type);

  /** Counts bytes that the read is about to allocate. */
  void chargeAllocation(long bytes);

  /**
   * Counts the work of putting {@code keys} into one hash table. Call it before they are put, and
   * also when writing, so that what is written can be read.
   */
  void chargeHashing(Collection<? extends @Nullable Object> keys);

  /** Reports a stored field that {@code type} does not have, unless the field is retired. */
  void fieldSkipped(Class<?> type, String field);
}
