package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.kryo.internal.guard.Placement;
import java.lang.reflect.Array;

/** An array of objects. */
final class ArraySerializer extends FormatSerializer {
  private final Class<?> elementType;

  ArraySerializer(Class<?> type) {
    super(Encoding.SEQUENCE);
    this.elementType = type.getComponentType();
  }

  @Override
  public void write(Kryo owner, Output output, Object value) {
    FormatKryo kryo = (FormatKryo) owner;
    Sequences.write(kryo, output, (Object[]) value, Sequences.ELEMENTS, Placement.BLIND);
  }

  @Override
  public Object read(Kryo owner, Input input, Class<?> declared) {
    FormatKryo kryo = (FormatKryo) owner;
    int length = Sequences.readCount(kryo, input, Sequences.ELEMENTS, Integer.BYTES);
    Object[] array = (Object[]) Array.newInstance(elementType, length);
    kryo.references.created(array);
    Sequences.read(kryo, input, array, Sequences.ELEMENTS, Placement.BLIND);
    return array;
  }
}
