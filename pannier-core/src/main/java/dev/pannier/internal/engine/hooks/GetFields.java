package dev.pannier.internal.engine.hooks;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.model.Conversions;
import dev.pannier.internal.engine.model.FieldModel;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.model.ReadPlan;
import dev.pannier.internal.engine.model.Slot;
import dev.pannier.internal.engine.schema.FieldKind;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A layer's stored fields, for a hook to pick from: by their stored names, and by today's. */
final class GetFields extends ObjectInputStream.GetField {
  private final LayerModel local;
  private final Map<String, @Nullable Object> values = new HashMap<>();

  GetFields(LayerModel local) {
    this.local = local;
  }

  void readFrom(GraphReader in, ReadPlan.Layer layer) {
    for (Slot slot : layer.primitives()) {
      FieldKind kind = slot.stored().kind();
      int at = in.take(kind.width());
      put(slot, kind.get(in.buffer(), at));
    }
    for (Slot slot : layer.values()) {
      try {
        put(slot, in.readBuilt());
      } catch (RuntimeException e) {
        throw in.trace(e, slot.step());
      }
    }
  }

  private void put(Slot slot, @Nullable Object value) {
    values.put(slot.stored().name(), value);
    FieldModel target = slot.target();
    if (target != null) {
      values.put(target.name(), value);
    }
  }

  @Override
  public ObjectStreamClass getObjectStreamClass() {
    return ObjectStreamClass.lookup(local.type());
  }

  @Override
  public boolean defaulted(String name) {
    if (values.containsKey(name)) {
      return false;
    }
    for (FieldModel field : local.fields()) {
      if (field.name().equals(name)) {
        return true;
      }
    }
    throw new IllegalArgumentException("no such field " + name);
  }

  @Override
  public @Nullable Object get(String name, @Nullable Object absent) throws IOException {
    return defaulted(name) ? absent : values.get(name);
  }

  @Override
  public boolean get(String name, boolean absent) throws IOException {
    return primitive(name, Boolean.class, absent);
  }

  @Override
  public byte get(String name, byte absent) throws IOException {
    return primitive(name, Byte.class, absent);
  }

  @Override
  public char get(String name, char absent) throws IOException {
    return primitive(name, Character.class, absent);
  }

  @Override
  public short get(String name, short absent) throws IOException {
    return primitive(name, Short.class, absent);
  }

  @Override
  public int get(String name, int absent) throws IOException {
    return primitive(name, Integer.class, absent);
  }

  @Override
  public long get(String name, long absent) throws IOException {
    return primitive(name, Long.class, absent);
  }

  @Override
  public float get(String name, float absent) throws IOException {
    return primitive(name, Float.class, absent);
  }

  @Override
  public double get(String name, double absent) throws IOException {
    return primitive(name, Double.class, absent);
  }

  private <T> T primitive(String name, Class<T> box, T absent) {
    if (defaulted(name)) {
      return absent;
    }
    Object stored = values.get(name);
    Object value = stored == null ? null : Conversions.convert(stored, box);
    if (value == null) {
      throw new IncompatibleClassException(
          "The stored value of "
              + local.type().getName()
              + "."
              + name
              + " does not fit a "
              + box.getName());
    }
    return box.cast(value);
  }
}
