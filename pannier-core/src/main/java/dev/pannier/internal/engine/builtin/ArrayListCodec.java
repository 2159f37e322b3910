package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.graph.TypeReader;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Scalars;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The most common collection gets plain loops, and uses frames only where the graph is deep. */
final class ArrayListCodec extends ListCodec {
  private static final int TAG = Builtin.ARRAY_LIST.tag();
  private static final long BIT = Builtin.ARRAY_LIST.bit();

  ArrayListCodec() {
    super(Builtin.ARRAY_LIST);
  }

  static final class Writer extends ListCodec.Writer {
    Writer() {
      super(Builtin.ARRAY_LIST);
    }

    @Override
    public int contentHash(TypeWriters writers, Object value) {
      ArrayList<?> list = (ArrayList<?>) value;
      return list.isEmpty() ? 0 : Elements.hashByFirst(writers, list.get(0), list.size());
    }

    @Override
    public void write(GraphWriter out, Object value) {
      if (out.isDeep()) {
        super.write(out, value);
        return;
      }
      if (out.isHashed()
          ? out.writeHashedReference(
              value, out.wantsContent(this) ? contentHash(out.writers(), value) : 0)
          : out.writeScannedReference(value, BIT)) {
        return;
      }
      ArrayList<?> list = (ArrayList<?>) value;
      int count = list.size();
      out.writeCount(TAG, count);
      out.enter();
      int i = 0;
      try {
        // The loop of Elements.write, without a copy of the list, and with a profile of its own.
        Class<?> lastClass = null;
        TypeWriter writer = this;
        for (; i < count; i++) {
          Object element = list.get(i);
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
      if (list.size() != count) {
        throw Elements.changedWhileWritten(list);
      }
      out.leave();
    }
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    if (in.isDeep()) {
      return super.read(in);
    }
    int count = in.readCount();
    int room = in.expectValues(count);
    in.charge(Elements.COLLECTION_SIZE + 4L * room);
    ArrayList<@Nullable Object> list = new ArrayList<>(room);
    int id = in.enter(list);
    int i = 0;
    try {
      for (; i < count; i++) {
        TypeReader reader = in.likelyType();
        Object element = reader != null ? reader.read(in) : Elements.readOther(in);
        if (element instanceof Pending pending) {
          element = leaveGap(in, pending, list, i);
        }
        if (i >= room) {
          in.charge(Elements.SLOT_SIZE);
        }
        list.add(element);
      }
    } catch (RuntimeException e) {
      throw in.trace(e, FailurePath.element(i));
    }
    in.leave(id);
    return list;
  }
}
