package dev.pannier.internal.engine.builtin;

import dev.pannier.SerializationException;
import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.graph.WriteFrame;
import dev.pannier.internal.engine.schema.Builtin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Vector;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Collections that keep their elements in order and never look at them. */
class ListCodec extends BuiltinReader {
  ListCodec(Builtin type) {
    super(type);
  }

  private static boolean isImmutable(Builtin type) {
    return type == Builtin.LIST_OF
        || type == Builtin.LIST_OF_NULLABLE
        || type == Builtin.EMPTY_LIST;
  }

  static class Writer extends TypeWriter {
    private final Builtin type;

    Writer(Builtin type) {
      super(false, type.bit());
      this.type = type;
    }

    @Override
    public void write(GraphWriter out, Object value) {
      WriteFrame.run(out, open(out, value));
    }

    @Override
    public final @Nullable WriteFrame open(GraphWriter out, Object value) {
      if (type == Builtin.VECTOR || type == Builtin.COPY_ON_WRITE_LIST) {
        out.expectChanges();
      }
      if (out.writeReference(value, this)) {
        return null;
      }
      @Nullable Object[] elements = ((Collection<?>) value).toArray();
      (type == Builtin.LIST_OF && allowsNull((List<?>) value, elements)
              ? Builtin.LIST_OF_NULLABLE
              : type)
          .writeTag(out);
      return new Elements.Writing(out, elements, isImmutable(type));
    }

    /** Views are left out: they could be of any list. */
    @Override
    public int contentHash(TypeWriters writers, Object value) {
      if (type != Builtin.LIST_OF) {
        return 0;
      }
      List<?> list = (List<?>) value;
      return list.isEmpty() ? 0 : hashByFirst(writers, list.get(0), list.size());
    }

    /** A list is known by its first element, unless that is a list too. */
    static int hashByFirst(TypeWriters writers, @Nullable Object first, int size) {
      if (first == null) {
        return 0;
      }
      TypeWriter writer;
      try {
        writer = writers.get(first.getClass());
      } catch (SerializationException refused) {
        // It is refused again when it is written, with its path.
        return 0;
      }
      int hash = writer instanceof Writer ? 0 : writer.contentHash(writers, first);
      return hash == 0 ? 0 : ~hash + size;
    }

    /** The lists of {@code List.of} and {@code Stream.toList} share a class, but not this. */
    private static boolean allowsNull(List<?> list, @Nullable Object[] elements) {
      for (Object element : elements) {
        if (element == null) {
          return true;
        }
      }
      return List.copyOf(list) != list;
    }
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    return ReadFrame.run(in, open(in));
  }

  @Override
  public final ReadFrame open(GraphReader in) {
    int count = in.readCount();
    int room = in.expectValues(count);
    int each = type == Builtin.LINKED_LIST ? Elements.NODE_SIZE : 2 * Elements.SLOT_SIZE;
    in.charge(Elements.COLLECTION_SIZE + (long) room * each);
    Collection<@Nullable Object> filling =
        switch (type) {
          case LINKED_LIST -> new LinkedList<>();
          case VECTOR -> new Vector<>(room);
          case ARRAY_DEQUE -> new ArrayDeque<>(room);
          default -> new ArrayList<>(room);
        };
    // A copy-on-write list exists from the start too, but takes its elements in one go.
    Collection<@Nullable Object> result =
        type == Builtin.COPY_ON_WRITE_LIST ? new CopyOnWriteArrayList<>() : filling;
    int id = in.enter(isImmutable(type) ? null : result);
    return new Elements.Reading(count) {
      @Override
      protected void accept(GraphReader in, @Nullable Object value) {
        if (index >= room) {
          in.charge(each);
        }
        if (value instanceof Pending pending) {
          if (isImmutable(type) || !(result instanceof List<@Nullable Object> list)) {
            throw Pending.refusal();
          }
          value = leaveGap(in, pending, list, index);
        }
        if (value == null && (type == Builtin.LIST_OF || type == Builtin.ARRAY_DEQUE)) {
          throw ByteReader.damaged("a collection holds a null that it cannot");
        }
        filling.add(value);
      }

      @Override
      protected Object finish(GraphReader in) {
        Object list = result;
        if (isImmutable(type)) {
          list = immutable(filling);
          in.built(id, list);
        } else if (result != filling) {
          result.addAll(filling);
        }
        in.leave(id);
        return list;
      }
    };
  }

  /** Arranges for an element to be set later, and returns what holds its place. */
  static @Nullable Object leaveGap(
      GraphReader in, Pending pending, List<@Nullable Object> list, int index) {
    pending.patchGap(in, built -> list.set(index, built));
    return null;
  }

  private List<?> immutable(Collection<@Nullable Object> elements) {
    return switch (type) {
      case LIST_OF -> List.copyOf(elements);
      case EMPTY_LIST -> Collections.emptyList();
      default -> elements.stream().toList();
    };
  }
}
