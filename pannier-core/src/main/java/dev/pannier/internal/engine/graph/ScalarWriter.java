package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Tags;

/** Writes a string or a box. */
public final class ScalarWriter extends TypeWriter {
  public static final ScalarWriter INSTANCE = new ScalarWriter();

  private ScalarWriter() {
    super(true);
  }

  @Override
  public void write(GraphWriter out, Object value) {
    if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Integer box) {
      writeInt(out, box);
    } else if (value instanceof Long box) {
      writeLong(out, box);
    } else if (value instanceof Double box) {
      out.writeLong(Tags.DOUBLE, Double.doubleToRawLongBits(box));
    } else if (value instanceof Boolean box) {
      out.writeByte(box ? Tags.TRUE : Tags.FALSE);
    } else {
      writeRare(out, value);
    }
  }

  @Override
  public int contentHash(TypeWriters writers, Object value) {
    return value instanceof String text ? sample(text) : value.hashCode();
  }

  private static void writeInt(GraphWriter out, int value) {
    int step = (Integer.SIZE - Integer.numberOfLeadingZeros(value ^ (value >> 31))) / 8;
    out.writeSigned(Tags.INT + step, value, step + 1);
  }

  private static void writeLong(GraphWriter out, long value) {
    int step = (Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) / 16;
    out.writeSigned(Tags.LONG + step, value, 2 * (step + 1));
  }

  private static void writeRare(GraphWriter out, Object value) {
    if (value instanceof Float box) {
      out.writeInt(Tags.FLOAT, Float.floatToRawIntBits(box));
    } else if (value instanceof Short box) {
      out.writeShort(Tags.SHORT, box);
    } else if (value instanceof Character box) {
      out.writeShort(Tags.CHAR, box);
    } else {
      out.writeByte(Tags.BYTE);
      out.writeByte((Byte) value);
    }
  }
}
