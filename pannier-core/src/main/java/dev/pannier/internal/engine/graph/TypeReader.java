package dev.pannier.internal.engine.graph;

import org.jspecify.annotations.Nullable;

/** Reads what follows one tag. Immutable, and shared by all threads. */
public abstract class TypeReader {

  /** Returns the value. Only a reference can return a {@link Pending}. */
  public abstract @Nullable Object read(GraphReader in);

  /**
   * If this type may form long chains, starts the value and returns a frame for the values inside
   * it. Otherwise reads nothing and returns null.
   */
  public @Nullable ReadFrame open(GraphReader in) {
    return null;
  }
}
