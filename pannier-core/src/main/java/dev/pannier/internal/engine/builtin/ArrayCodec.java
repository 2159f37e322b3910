package dev.pannier.internal.engine.builtin;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.graph.TypeTag;
import dev.pannier.internal.engine.graph.TypeWriter;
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
    return new TypeWriter() {
      @Override
      public void write(GraphWriter out, Object array) {
        WriteFrame.run(out, open(out, array));
      }

      @Override
      public @Nullable WriteFrame open(GraphWriter out, Object array) {
        if (out.writeReference(array, this)) {
          return null;
        }
        out.writeType(tag);
        return new Elements.Writing(out, (Object[]) array, false);
      }
    };
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    return ReadFrame.run(in, open(in));
  }

  @Override
  public ReadFrame open(GraphReader in) {
    int count = in.readCount();
    in.requireValues(count);
    in.charge(16 + 4L * count);
    Object[] array = (Object[]) Array.newInstance(elementType, count);
    int id = in.enter(array);
    return new Elements.Reading(count) {
      @Override
      protected void accept(GraphReader in, @Nullable Object value) {
        int at = index;
        if (value instanceof Pending pending) {
          pending.patchGap(in, built -> store(array, at, built));
        } else {
          store(array, at, value);
        }
      }

      @Override
      protected Object finish(GraphReader in) {
        in.leave(id);
        return array;
      }
    };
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
