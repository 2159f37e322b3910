package dev.pannier.internal.engine.graph;

import org.jspecify.annotations.Nullable;

/** Stands in the reader's table for an object that does not exist. It never reaches a user. */
public abstract class Placeholder {
  /** For an object that was read as null, by a {@code readResolve} or a codec. */
  static final Placeholder NULL = new Placeholder() {};

  Placeholder() {}

  /** Stands for a wrapper, which can be made as soon as what it wraps exists. */
  public abstract static class Wrapper extends Placeholder {
    protected Wrapper() {}

    /** Returns how far after the wrapper's id that of its content is. */
    protected int contentDistance() {
      return 1;
    }

    /** Returns the wrapper around content that is still being read, or null if that is unsafe. */
    protected abstract @Nullable Object wrapEarly(Object content);
  }
}
