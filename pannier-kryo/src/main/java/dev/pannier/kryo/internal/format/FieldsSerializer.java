package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.SerializationException;
import dev.pannier.kryo.internal.guard.Failures;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plain class or a record, field by field, after a {@link Layout} the first time.
 *
 * <p>It takes the place of Kryo's {@code CompatibleFieldSerializer}, which drops synthetic fields,
 * confuses shadowed ones, does not restore a null, puts a value of a changed type into its field
 * unchecked, and has no counterpart for records.
 */
final class FieldsSerializer extends FormatSerializer {
  private static final int FIELD_SIZE = 6;

  /** How to read a message whose layout is not the class's. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or handed out.
  private record Changed(List<Layout.Stored> stored, int[] targets, boolean lacksFields) {}

  private final Class<?> type;
  private final boolean isRecord;
  private final Field[] fields;
  private final Primitive[] kinds;
  private final List<Layout.Stored> layout;
  private final byte[] layoutBytes;
  private final Constructor<?> constructor;

  private long writtenIn;
  private long readIn;
  private @Nullable Changed changed;

  FieldsSerializer(Class<?> type, List<Field> fields) {
    super(Encoding.FIELDS);
    this.type = type;
    this.isRecord = type.isRecord();
    this.fields = fields.toArray(new Field[0]);
    this.layout = fields.stream().map(field -> Layout.Stored.of(type, field)).toList();
    this.kinds = layout.stream().map(Layout.Stored::kind).toArray(Primitive[]::new);
    this.layoutBytes = Layout.encode(layout);
    this.constructor = Instantiators.forStoredFields(type);
  }

  @Override
  boolean runsApplicationCode() {
    return isRecord;
  }

  @Override
  public void write(Kryo owner, Output output, Object value) {
    FormatKryo kryo = (FormatKryo) owner;
    if (writtenIn != kryo.messageNumber()) {
      writtenIn = kryo.messageNumber();
      output.writeVarInt(layoutBytes.length, true);
      output.writeBytes(layoutBytes);
    }
    if (isRecord) {
      kryo.references.unbuilt(kryo.references.current());
    }
    int i = 0;
    try {
      for (; i < fields.length; i++) {
        if (kinds[i] == Primitive.NONE) {
          kryo.writeValue(output, fields[i].get(value));
        } else {
          kinds[i].writeField(output, fields[i], value);
        }
      }
    } catch (SerializationException e) {
      throw Failures.within("." + fields[i].getName(), e);
    } catch (IllegalAccessException e) {
      throw new KryoException(e);
    }
  }

  @Override
  public Object read(Kryo owner, Input input, Class<?> declared) {
    FormatKryo kryo = (FormatKryo) owner;
    prepareRead(kryo, input);
    if (changed != null) {
      return readChanged(kryo, input, changed);
    }
    return isRecord ? readRecord(kryo, input) : readPlain(kryo, input);
  }

  private void prepareRead(FormatKryo kryo, Input input) {
    if (readIn != kryo.messageNumber()) {
      readIn = kryo.messageNumber();
      byte[] stored = Layout.readBytes(input);
      changed = Arrays.equals(stored, layoutBytes) ? null : compare(kryo, stored);
    }
    kryo.guard().chargeAllocation((long) FIELD_SIZE * fields.length);
  }

  private Object readPlain(FormatKryo kryo, Input input) {
    Object value = Instantiators.call(type, constructor);
    kryo.references.created(value);
    int i = 0;
    try {
      for (; i < fields.length; i++) {
        if (kinds[i] == Primitive.NONE) {
          fields[i].set(value, FieldTypes.fit(fields[i], kryo.readValue(input)));
        } else {
          kinds[i].readField(input, fields[i], value);
        }
      }
    } catch (SerializationException e) {
      throw Failures.within("." + fields[i].getName(), e);
    } catch (IllegalAccessException e) {
      throw new KryoException(e);
    }
    return value;
  }

  private Object readRecord(FormatKryo kryo, Input input) {
    @Nullable Object[] components = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      components[i] = readField(kryo, input, layout.get(i), i);
    }
    return createRecord(kryo, components);
  }

  private Object createRecord(FormatKryo kryo, @Nullable Object[] components) {
    return kryo.references.hasLoss()
        ? References.LOST
        : Instantiators.call(type, constructor, components);
  }

  private Changed compare(FormatKryo kryo, byte[] storedBytes) {
    List<Layout.Stored> stored = Layout.parse(kryo, storedBytes);
    int[] targets = Layout.match(stored, layout, Arrays.asList(fields));
    int matched = 0;
    for (int i = 0; i < targets.length; i++) {
      if (targets[i] < 0) {
        kryo.guard().context().fieldSkipped(type, stored.get(i).name());
      } else {
        matched++;
      }
    }
    return new Changed(stored, targets, matched < fields.length);
  }

  private Object readChanged(FormatKryo kryo, Input input, Changed plan) {
    Object value = null;
    @Nullable Object[] components = new Object[isRecord ? fields.length : 0];
    if (isRecord) {
      Arrays.setAll(components, i -> Array.get(Array.newInstance(fields[i].getType(), 1), 0));
    } else {
      // The no-argument constructor gives added fields their initial values.
      Constructor<?> initializing = plan.lacksFields ? Instantiators.noArguments(type) : null;
      value = Instantiators.call(type, initializing == null ? constructor : initializing);
      kryo.references.created(value);
    }
    for (int i = 0; i < plan.targets.length; i++) {
      int target = plan.targets[i];
      if (target < 0) {
        plan.stored.get(i).skip(kryo, input);
      } else if (value == null) {
        components[target] = readField(kryo, input, plan.stored.get(i), target);
      } else {
        Members.set(fields[target], value, readField(kryo, input, plan.stored.get(i), target));
      }
    }
    return value == null ? createRecord(kryo, components) : value;
  }

  private @Nullable Object readField(
      FormatKryo kryo, Input input, Layout.Stored stored, int target) {
    Field field = fields[target];
    try {
      if (stored.kind() != Primitive.NONE) {
        Object number = stored.kind().readBoxed(input);
        return stored.kind() == kinds[target] ? number : FieldTypes.fit(field, number);
      }
      Object value = FieldTypes.fit(field, kryo.readValue(input));
      if (stored.typeArguments() != layout.get(target).typeArguments()) {
        FieldTypes.checkTypeArguments(kryo, field, value);
      }
      return value;
    } catch (SerializationException e) {
      throw Failures.within("." + field.getName(), e);
    }
  }
}
