package dev.pannier.internal.engine.builtin;

import dev.pannier.IncompatibleClassException;
import dev.pannier.SerializationException;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.graph.WriteFrame;
import org.jspecify.annotations.Nullable;

/** What the codecs of containers share, above all the frames for a count and that many values. */
final class Elements {
  /** The bytes of a reference, with room for the collection's growth or its nodes. */
  static final int SLOT_SIZE = 6;

  static final int NODE_SIZE = 32;
  static final int COLLECTION_SIZE = 48;

  private Elements() {}

  static SerializationException changedWhileWritten(Object collection) {
    return new SerializationException(
        "A "
            + collection.getClass().getName()
            + " changed while it was being written. Hold its lock, or write a copy");
  }

  /** Checks a value that a built-in type was written with, such as a comparator. */
  static <T> T expect(@Nullable Object value, Class<T> type) {
    if (value == null || !type.isInstance(value)) {
      throw new IncompatibleClassException(
          "Expected a "
              + type.getTypeName()
              + " inside a JDK value, but the message holds "
              + (value == null ? "null" : "a " + value.getClass().getTypeName()));
    }
    return type.cast(value);
  }

  /** Opens the object whose tag was just written, and writes these elements for it. */
  static final class Writing extends WriteFrame {
    private final @Nullable Object[] elements;
    private final boolean late;
    private int next;

    Writing(GraphWriter out, @Nullable Object[] elements, boolean late) {
      this.elements = elements;
      this.late = late;
      out.writeCount(elements.length);
      if (late) {
        out.enterLate();
      } else {
        out.enter();
      }
    }

    @Override
    protected @Nullable Object next(GraphWriter out) {
      while (next < elements.length) {
        if (out.isDeep()) {
          return elements[next++];
        }
        out.writeValue(elements[next++]);
      }
      if (late) {
        out.leaveLate();
      } else {
        out.leave();
      }
      return DONE;
    }

    @Override
    protected String step() {
      return FailurePath.element(next - 1);
    }
  }

  abstract static class Reading extends ReadFrame {
    private final int count;
    int index = -1;

    Reading(int count) {
      this.count = count;
    }

    @Override
    protected final boolean advance(GraphReader in) {
      while (++index < count) {
        if (in.isDeep()) {
          return true;
        }
        accept(in, in.readValue());
      }
      return false;
    }

    @Override
    protected final String step() {
      return FailurePath.element(index);
    }
  }
}
