package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Tags;

/** Writes a string or a box. */
public final class ScalarWriter extends TypeWriter {
  public static final ScalarWriter INSTANCE = new ScalarWriter();

  private ScalarWriter() {}

  @Override
  public void write(GraphWriter out, Object value) {
    if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Integer box) {
      writeInt(out, box);
    } else if (value instanceof Long box) {
      writeLong(out, box);
    } else if (value instanceof Double box) {
      out.writeByte(Tags.DOUBLE);
      out.writeLong(Double.doubleToRawLongBits(box));
    } else if (value instanceof Boolean box) {
      out.writeByte(box ? Tags.TRUE : Tags.FALSE);
    } else {
      writeRare(out, value);
    }
  }

  private static void writeInt(GraphWriter out, int value) {
    if (value == (short) value) {
      out.writeByte(Tags.INT_16);
      out.writeShort(value);
    } else {
      out.writeByte(Tags.INT_32);
      out.writeInt(value);
    }
  }

  private static void writeLong(GraphWriter out, long value) {
    if (value == (int) value) {
      out.writeByte(Tags.LONG_32);
      out.writeInt((int) value);
    } else {
      out.writeByte(Tags.LONG_64);
      out.writeLong(value);
    }
  }

  private static void writeRare(GraphWriter out, Object value) {
    if (value instanceof Float box) {
      out.writeByte(Tags.FLOAT);
      out.writeInt(Float.floatToRawIntBits(box));
    } else if (value instanceof Short box) {
      out.writeByte(Tags.SHORT);
      out.writeShort(box);
    } else if (value instanceof Character box) {
      out.writeByte(Tags.CHAR);
      out.writeShort(box);
    } else {
      out.writeByte(Tags.BYTE);
      out.writeByte((Byte) value);
    }
  }
}
