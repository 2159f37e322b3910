package dev.pannier.internal.engine.builtin;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.graph.TypeReader;
import dev.pannier.internal.engine.graph.TypeTag;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.graph.WriteFrame;
import dev.pannier.internal.engine.schema.Definition;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array of objects. */
public final class ArrayCodec extends DefinedReader {
  private final Class<?> elementType;

  public ArrayCodec(Class<?> type, Definition stored) {
    super(stored, type);
    this.elementType = type.getComponentType();
  }

  public static TypeWriter writer(Class<?> type) {
    TypeTag tag = TypeTag.of(new Definition(Definition.Kind.ARRAY, type.getName()));
    return new TypeWriter(false, tag.bit()) {
      @Override
      public void write(GraphWriter out, Object array) {
        if (out.isDeep()) {
          WriteFrame.run(out, open(out, array));
        } else if (begin(out, array)) {
          Elements.write(out, (Object[]) array, false);
        }
      }

      @Override
      public @Nullable WriteFrame open(GraphWriter out, Object array) {
        return begin(out, array) ? new Elements.Writing(out, (Object[]) array, false) : null;
      }

      private boolean begin(GraphWriter out, Object array) {
        if (out.writeReference(array, this)) {
          return false;
        }
        out.writeType(tag);
        return true;
      }

      @Override
      public int contentHash(TypeWriters writers, Object value) {
        Object[] array = (Object[]) value;
        return array.length == 0 ? 0 : Elements.hashByFirst(writers, array[0], ~array.length);
      }
    };
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    if (in.isDeep()) {
      return ReadFrame.run(in, open(in));
    }
    Object[] array = allocate(in);
    int id = in.enter(array);
    int i = 0;
    try {
      for (; i < array.length; i++) {
        TypeReader reader = in.likelyType();
        put(in, array, i, reader != null ? reader.read(in) : Elements.readOther(in));
      }
    } catch (RuntimeException e) {
      throw in.trace(e, FailurePath.element(i));
    }
    in.leave(id);
    return array;
  }

  @Override
  public ReadFrame open(GraphReader in) {
    Object[] array = allocate(in);
    int id = in.enter(array);
    return new Elements.Reading(array.length) {
      @Override
      protected void accept(GraphReader in, @Nullable Object value) {
        put(in, array, index, value);
      }

      @Override
      protected Object finish(GraphReader in) {
        in.leave(id);
        return array;
      }
    };
  }

  private Object[] allocate(GraphReader in) {
    int count = in.readCount();
    in.requireValues(count);
    in.charge(16 + 4L * count);
    return (Object[]) Array.newInstance(elementType, count);
  }

  private void put(GraphReader in, @Nullable Object[] array, int index, @Nullable Object value) {
    if (value instanceof Pending pending) {
      pending.patchGap(in, built -> store(array, index, built));
    } else {
      store(array, index, value);
    }
  }

  private void store(@Nullable Object[] array, int index, @Nullable Object value) {
    if (value != null
        && elementType != Object.class
        && value.getClass() != elementType
        && !elementType.isInstance(value)) {
      throw new IncompatibleClassException(
          "An array of "
              + elementType.getTypeName()
              + " cannot hold the stored "
              + value.getClass().getTypeName());
    }
    array[index] = value;
  }
}
