package dev.pannier.internal.engine.graph;

import org.jspecify.annotations.Nullable;

/**
 * A half-written object, kept on the heap. Past a certain depth, frames replace recursion, so that
 * a chain may be any length. The bytes are the same either way.
 */
public abstract class WriteFrame {
  /** What {@link #next} returns once the object is complete. */
  protected static final Object DONE = new Object();

  private @Nullable WriteFrame parent;

  /** Writes up to the next value inside the object, and returns that value. */
  protected abstract @Nullable Object next(GraphWriter out);

  /** Returns the step of a path that leads to the value last returned. */
  protected abstract String step();

  /** Writes all that is left of an object; nothing, if there is no frame. */
  public static void run(GraphWriter out, @Nullable WriteFrame first) {
    WriteFrame frame = first;
    try {
      while (frame != null) {
        Object value = frame.next(out);
        if (value == DONE) {
          frame = frame.parent;
        } else if (value == null || !out.isDeep()) {
          out.writeValue(value);
        } else {
          WriteFrame child = out.writerFor(value).open(out, value);
          if (child != null) {
            child.parent = frame;
            frame = child;
          }
        }
      }
    } catch (RuntimeException e) {
      RuntimeException failure = e;
      for (; frame != null; frame = frame.parent) {
        failure = out.trace(failure, frame.step());
      }
      throw failure;
    }
  }
}
