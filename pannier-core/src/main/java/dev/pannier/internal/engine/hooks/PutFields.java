package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.model.FieldModel;
import dev.pannier.internal.engine.model.LayerModel;
import java.io.IOException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that a hook gives for a layer's fields. They are stored just as the fields would be.
 */
final class PutFields extends ObjectOutputStream.PutField {
  private final List<FieldModel> fields;
  private final @Nullable Object[] values;

  PutFields(LayerModel layer) {
    this.fields = layer.fields();
    this.values = new Object[fields.size()];
  }

  void writeTo(GraphWriter out) {
    for (int i = 0; i < values.length; i++) {
      FieldModel field = fields.get(i);
      Object value = values[i];
      if (!field.type().isPrimitive()) {
        try {
          out.writeValue(value);
        } catch (RuntimeException e) {
          throw out.trace(e, "." + field.name());
        }
      } else if (value != null) {
        field.stored().kind().write(out, value);
      } else {
        int width = field.stored().kind().width();
        out.writeBytes(new byte[width]);
      }
    }
  }

  private int indexOf(String name, Class<?> type) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(name) && fields.get(i).stored().kind().type() == type) {
        return i;
      }
    }
    throw new IllegalArgumentException("no such field " + name + " with type " + type);
  }

  @Override
  public void put(String name, boolean value) {
    values[indexOf(name, boolean.class)] = value;
  }

  @Override
  public void put(String name, byte value) {
    values[indexOf(name, byte.class)] = value;
  }

  @Override
  public void put(String name, char value) {
    values[indexOf(name, char.class)] = value;
  }

  @Override
  public void put(String name, short value) {
    values[indexOf(name, short.class)] = value;
  }

  @Override
  public void put(String name, int value) {
    values[indexOf(name, int.class)] = value;
  }

  @Override
  public void put(String name, long value) {
    values[indexOf(name, long.class)] = value;
  }

  @Override
  public void put(String name, float value) {
    values[indexOf(name, float.class)] = value;
  }

  @Override
  public void put(String name, double value) {
    values[indexOf(name, double.class)] = value;
  }

  @Override
  public void put(String name, @Nullable Object value) {
    values[indexOf(name, Object.class)] = value;
  }

  /** Java's own version corrupts the stream, and is deprecated for that reason. */
  @Override
  @SuppressWarnings({"deprecation", "removal"})
  public void write(ObjectOutput out) throws IOException {
    ((ObjectOutputStream) out).writeFields();
  }
}
