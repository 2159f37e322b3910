package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.bytes.PrimitiveArrays;
import dev.pannier.internal.engine.schema.Builtin;
import java.lang.reflect.Array;

/** An array of one primitive type. */
final class PrimitiveArrayCodec extends LeafCodec {
  private final Class<?> elementType;

  PrimitiveArrayCodec(Builtin type, Class<?> elementType) {
    super(type);
    this.elementType = elementType;
  }

  @Override
  void encode(ByteWriter out, Object array) {
    int length = Array.getLength(array);
    out.writeCount(length);
    out.writeElements(array, 0, length, type.elementWidth());
  }

  @Override
  int contentHash(Object array) {
    return PrimitiveArrays.sample(array);
  }

  @Override
  Object decode(ByteReader in) {
    return in.readElements(elementType, in.readCount(), type.elementWidth());
  }
}
