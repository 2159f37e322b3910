package dev.pannier.internal.engine.graph;

import org.jspecify.annotations.Nullable;

/** A half-read object, kept on the heap; the counterpart of {@link WriteFrame}. */
public abstract class ReadFrame {
  private @Nullable ReadFrame parent;

  /** Reads up to the next value inside the object; false if there is none left. */
  protected abstract boolean advance(GraphReader in);

  /** Takes that value, which may be {@link Pending}. */
  protected abstract void accept(GraphReader in, @Nullable Object value);

  protected abstract @Nullable Object finish(GraphReader in);

  /** Returns the step of a path that leads to the current value. */
  protected abstract String step();

  /** Reads all that is left of an object, and returns it. */
  public static @Nullable Object run(GraphReader in, ReadFrame first) {
    ReadFrame frame = first;
    try {
      while (true) {
        if (frame.advance(in)) {
          if (!in.isDeep()) {
            frame.accept(in, in.readValue());
            continue;
          }
          TypeReader reader = in.nextReader();
          ReadFrame child = reader.open(in);
          if (child == null) {
            frame.accept(in, reader.read(in));
          } else {
            child.parent = frame;
            frame = child;
          }
        } else {
          ReadFrame finished = frame;
          frame = finished.parent;
          Object value = finished.finish(in);
          if (frame == null) {
            return value;
          }
          frame.accept(in, value);
        }
      }
    } catch (RuntimeException e) {
      RuntimeException failure = e;
      for (; frame != null; frame = frame.parent) {
        failure = in.trace(failure, frame.step());
      }
      throw failure;
    }
  }

  /** A frame with exactly one value inside. */
  public abstract static class OfOne extends ReadFrame {
    private boolean started;

    @Override
    protected final boolean advance(GraphReader in) {
      boolean first = !started;
      started = true;
      return first;
    }
  }
}
