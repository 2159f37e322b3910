package dev.pannier.internal.engine.graph;

import org.jspecify.annotations.Nullable;

/** Writes the values of one class, tag included. Immutable, and shared by all threads. */
public abstract class TypeWriter {

  public abstract void write(GraphWriter out, Object value);

  /**
   * Like {@link #write}, but a type that may form long chains returns a frame for the values inside
   * it, in place of recursing into them.
   */
  public @Nullable WriteFrame open(GraphWriter out, Object value) {
    write(out, value);
    return null;
  }
}
