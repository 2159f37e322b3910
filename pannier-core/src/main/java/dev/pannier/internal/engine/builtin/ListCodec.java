package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.graph.TypeReader;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.graph.WriteFrame;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.guard.Damage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Stack;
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
      if (out.isDeep()) {
        WriteFrame.run(out, open(out, value));
        return;
      }
      @Nullable Object[] elements = begin(out, value);
      if (elements != null) {
        Elements.write(out, elements, isImmutable(type));
      }
    }

    @Override
    public final @Nullable WriteFrame open(GraphWriter out, Object value) {
      @Nullable Object[] elements = begin(out, value);
      return elements == null ? null : new Elements.Writing(out, elements, isImmutable(type));
    }

    /** Writes the tag and returns the elements; or else writes a reference, and returns null. */
    private @Nullable Object @Nullable [] begin(GraphWriter out, Object value) {
      if (type == Builtin.VECTOR || type == Builtin.STACK || type == Builtin.COPY_ON_WRITE_LIST) {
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
      return elements;
    }

    /** Views are left out: they could be of any list. */
    @Override
    public int contentHash(TypeWriters writers, Object value) {
      if (type != Builtin.LIST_OF) {
        return 0;
      }
      List<?> list = (List<?>) value;
      return list.isEmpty() ? 0 : Elements.hashByFirst(writers, list.get(0), list.size());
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
    return type == Builtin.LIST_OF && !in.isDeep() ? readListOf(in) : ReadFrame.run(in, open(in));
  }

  /** The next most common list after {@code ArrayList}. */
  private static Object readListOf(GraphReader in) {
    int count = in.readCount();
    in.requireValues(count);
    in.charge(Elements.COLLECTION_SIZE + 8L * count);
    Object[] elements = new Object[count];
    int id = in.enter(null);
    int i = 0;
    try {
      for (; i < count; i++) {
        TypeReader reader = in.likelyType();
        elements[i] =
            present(
                GraphReader.requireBuilt(
                    reader != null ? reader.read(in) : Elements.readOther(in)));
      }
    } catch (RuntimeException e) {
      throw in.trace(e, FailurePath.element(i));
    }
    Object list = List.of(elements);
    in.built(id, list);
    in.leave(id);
    return list;
  }

  private static Object present(@Nullable Object element) {
    if (element == null) {
      throw Damage.of("a collection holds a null that it cannot");
    }
    return element;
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
          case STACK -> new Stack<>();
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
        filling.add(
            type == Builtin.LIST_OF || type == Builtin.ARRAY_DEQUE ? present(value) : value);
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
