package dev.pannier.internal.engine.schema;

import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.bytes.Bytes;

/** How a field is stored. A constant's position is its number on the wire. */
public enum FieldKind {
  BOOLEAN(boolean.class, 1),
  BYTE(byte.class, 1),
  CHAR(char.class, 2),
  SHORT(short.class, 2),
  INT(int.class, 4),
  LONG(long.class, 8),
  FLOAT(float.class, 4),
  DOUBLE(double.class, 8),
  /** Any tagged value. */
  VALUE(Object.class, 0),
  /** A tagged value, in a field whose declared type has type arguments. */
  GENERIC_VALUE(Object.class, 0);

  private final Class<?> type;
  private final int width;

  FieldKind(Class<?> type, int width) {
    this.type = type;
    this.width = width;
  }

  public static FieldKind of(Class<?> fieldType) {
    for (FieldKind kind : values()) {
      if (kind.type == fieldType) {
        return kind;
      }
    }
    return VALUE;
  }

  /** Returns the primitive type, or {@code Object}. */
  public Class<?> type() {
    return type;
  }

  public int width() {
    return width;
  }

  public boolean isPrimitive() {
    return width > 0;
  }

  /** Returns the primitive at an offset, boxed. */
  public Object get(byte[] bytes, int at) {
    return switch (this) {
      case BOOLEAN -> Bytes.getBoolean(bytes, at);
      case BYTE -> Bytes.getByte(bytes, at);
      case CHAR -> Bytes.getChar(bytes, at);
      case SHORT -> Bytes.getShort(bytes, at);
      case INT -> Bytes.getInt(bytes, at);
      case LONG -> Bytes.getLong(bytes, at);
      case FLOAT -> Bytes.getFloat(bytes, at);
      case DOUBLE -> Bytes.getDouble(bytes, at);
      case VALUE, GENERIC_VALUE -> throw new IllegalStateException("Not a primitive");
    };
  }

  /** Writes a boxed primitive of this kind, with no tag. */
  public void write(ByteWriter out, Object box) {
    switch (this) {
      case BOOLEAN -> out.writeByte((Boolean) box ? 1 : 0);
      case BYTE -> out.writeByte((Byte) box);
      case CHAR -> out.writeShort((Character) box);
      case SHORT -> out.writeShort((Short) box);
      case INT -> out.writeInt((Integer) box);
      case LONG -> out.writeLong((Long) box);
      case FLOAT -> out.writeInt(Float.floatToRawIntBits((Float) box));
      case DOUBLE -> out.writeLong(Double.doubleToRawLongBits((Double) box));
      case VALUE, GENERIC_VALUE -> throw new IllegalStateException("Not a primitive");
    }
  }
}
