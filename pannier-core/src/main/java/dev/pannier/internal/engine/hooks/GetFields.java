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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A layer's stored fields, for a hook to pick from: by their stored names, and by today's. */
final class GetFields extends ObjectInputStream.GetField {
  private final HookFrame.Fields source;
  private final LayerModel local;
  private final Map<String, @Nullable Object> values = new HashMap<>();

  GetFields(HookFrame.Fields source) {
    this.source = source;
    this.local = Objects.requireNonNull(source.layer().local());
    // A field that has moved down from a superclass is set by now, and must not look absent.
    for (ReadPlan.Layer earlier : source.reader().plan().layers().subList(0, source.index())) {
      for (List<Slot> slots : List.of(earlier.primitives(), earlier.values())) {
        for (Slot slot : slots) {
          FieldModel target = slot.target();
          if (target != null && target.isBound() && local.fields().contains(target)) {
            values.put(target.name(), target.boxedValueIn(source.object()));
          }
        }
      }
    }
  }

  void readFrom(GraphReader in) {
    ReadPlan.Layer layer = source.layer();
    for (Slot slot : layer.primitives()) {
      FieldKind kind = slot.stored().kind();
      int at = in.take(kind.width());
      put(in, slot, kind.get(in.buffer(), at));
    }
    for (Slot slot : layer.values()) {
      try {
        put(in, slot, in.readBuilt());
      } catch (RuntimeException e) {
        throw in.trace(e, slot.step());
      }
    }
  }

  private void put(GraphReader in, Slot slot, @Nullable Object value) {
    values.put(slot.stored().name(), value);
    FieldModel target = slot.target();
    if (target != null) {
      values.put(target.name(), value);
      // One that has moved to another class is no longer this hook's to set.
      if (target.isBound() && !local.fields().contains(target)) {
        slot.set(in, source.object(), value);
      }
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
