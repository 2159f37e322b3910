package dev.pannier.internal.engine.builtin;

import dev.pannier.IncompatibleClassException;
import dev.pannier.SerializationException;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.graph.ScalarWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.graph.WriteFrame;
import dev.pannier.internal.engine.schema.Scalars;
import org.jspecify.annotations.Nullable;

/** What the codecs of containers share: a count and that many values, in a loop or in a frame. */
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

  /** A container is known by its first element, unless that could lead on without end. */
  static int hashByFirst(TypeWriters writers, @Nullable Object first, int size) {
    if (first == null || first instanceof Object[]) {
      return 0;
    }
    TypeWriter writer;
    try {
      writer = writers.get(first.getClass());
    } catch (SerializationException refused) {
      // It is refused again when it is written, with its path.
      return 0;
    }
    int hash = writer instanceof ListCodec.Writer ? 0 : writer.contentHash(writers, first);
    return hash == 0 ? 0 : ~hash + size;
  }

  /** Opens the object whose tag was just written, and writes these elements for it at once. */
  static void write(GraphWriter out, @Nullable Object[] elements, boolean late) {
    begin(out, elements, late);
    int i = 0;
    try {
      // Most containers hold one class, so the last writer is tried first.
      Class<?> lastClass = null;
      TypeWriter writer = ScalarWriter.INSTANCE;
      for (; i < elements.length; i++) {
        Object element = elements[i];
        if (element == null || element.getClass() != lastClass) {
          if (element == null || element instanceof String) {
            out.writeString((String) element);
            continue;
          } else if (Scalars.writeIfNumber(out, element)) {
            continue;
          }
          lastClass = element.getClass();
          writer = out.writerFor(element);
        }
        writer.write(out, element);
      }
    } catch (RuntimeException e) {
      throw out.trace(e, FailurePath.element(i));
    }
    end(out, late);
  }

  private static void begin(GraphWriter out, @Nullable Object[] elements, boolean late) {
    out.writeCount(elements.length);
    if (late) {
      out.enterLate();
    } else {
      out.enter();
    }
  }

  private static void end(GraphWriter out, boolean late) {
    if (late) {
      out.leaveLate();
    } else {
      out.leave();
    }
  }

  /** Reads an element that is not of a type which the message has defined. */
  static @Nullable Object readOther(GraphReader in) {
    Object number = Scalars.readIfNumber(in);
    return number != null ? number : in.readValue();
  }

  /** Like {@link #write}, where the graph is deep. */
  static final class Writing extends WriteFrame {
    private final @Nullable Object[] elements;
    private final boolean late;
    private int next;

    Writing(GraphWriter out, @Nullable Object[] elements, boolean late) {
      this.elements = elements;
      this.late = late;
      begin(out, elements, late);
    }

    @Override
    protected @Nullable Object next(GraphWriter out) {
      if (next < elements.length) {
        return elements[next++];
      }
      end(out, late);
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
