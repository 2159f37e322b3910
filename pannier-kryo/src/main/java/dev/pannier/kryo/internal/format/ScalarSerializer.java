package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** A string or a box. One class for all nine keeps the most frequent calls easy to inline. */
final class ScalarSerializer extends FormatSerializer {
  private static final int BOX_SIZE = 16;

  private final Primitive kind;

  ScalarSerializer(Primitive kind) {
    super(Encoding.BUILT_IN);
    this.kind = kind;
  }

  @Override
  boolean isShared() {
    return kind == Primitive.NONE;
  }

  @Override
  public void write(Kryo kryo, Output output, Object value) {
    switch (kind) {
      case BOOLEAN -> output.writeBoolean((Boolean) value);
      case BYTE -> output.writeByte((Byte) value);
      case CHAR -> output.writeChar((Character) value);
      case SHORT -> output.writeShort((Short) value);
      case INT -> output.writeVarInt((Integer) value, false);
      case LONG -> output.writeVarLong((Long) value, false);
      case FLOAT -> output.writeFloat((Float) value);
      case DOUBLE -> output.writeDouble((Double) value);
      case NONE -> output.writeString((String) value);
    }
  }

  @Override
  public Object read(Kryo owner, Input input, Class<?> declared) {
    FormatKryo kryo = (FormatKryo) owner;
    if (kind == Primitive.NONE) {
      return LeafSerializer.readText(input);
    }
    kryo.guard().chargeAllocation(BOX_SIZE);
    return kind.readBoxed(input);
  }
}
