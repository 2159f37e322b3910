package dev.pannier.internal.engine.bytes;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;

/** Bulk copies between a primitive array of any type and little-endian bytes. */
public final class PrimitiveArrays {
  /** Up to here, a loop is done before a buffer is set up. */
  private static final int SHORT = 16;

  private PrimitiveArrays() {}

  /** Hashes the length and a few elements of the common types of array; 0 for the others. */
  public static int sample(Object array) {
    int length = Array.getLength(array);
    long bits;
    if (length == 0) {
      return 0;
    } else if (array instanceof byte[] values) {
      bits =
          Bytes.getSigned(values, Math.max(0, length - Long.BYTES), Math.min(length, Long.BYTES));
    } else if (array instanceof int[] values) {
      bits = 31L * values[0] + values[length - 1];
    } else if (array instanceof long[] values) {
      bits = 31 * values[0] + values[length - 1];
    } else if (array instanceof double[] values) {
      bits =
          31 * Double.doubleToRawLongBits(values[0])
              + Double.doubleToRawLongBits(values[length - 1]);
    } else if (array instanceof float[] values) {
      bits = 31L * Float.floatToRawIntBits(values[0]) + Float.floatToRawIntBits(values[length - 1]);
    } else {
      return 0;
    }
    return Long.hashCode(bits) + length;
  }

  static void encode(Object array, int from, int count, byte[] bytes, int at) {
    if (array instanceof byte[] values) {
      System.arraycopy(values, from, bytes, at, count);
    } else if (count <= SHORT && array instanceof int[] values) {
      for (int i = 0; i < count; i++) {
        Bytes.putInt(bytes, at + Integer.BYTES * i, values[from + i]);
      }
    } else if (array instanceof int[] values) {
      view(bytes, at).asIntBuffer().put(values, from, count);
    } else if (count <= SHORT && array instanceof long[] values) {
      for (int i = 0; i < count; i++) {
        Bytes.putLong(bytes, at + Long.BYTES * i, values[from + i]);
      }
    } else if (array instanceof long[] values) {
      view(bytes, at).asLongBuffer().put(values, from, count);
    } else if (count <= SHORT && array instanceof double[] values) {
      for (int i = 0; i < count; i++) {
        Bytes.putDouble(bytes, at + Double.BYTES * i, values[from + i]);
      }
    } else if (array instanceof double[] values) {
      view(bytes, at).asDoubleBuffer().put(values, from, count);
    } else if (array instanceof char[] values) {
      view(bytes, at).asCharBuffer().put(values, from, count);
    } else if (count <= SHORT && array instanceof float[] values) {
      for (int i = 0; i < count; i++) {
        Bytes.putFloat(bytes, at + Float.BYTES * i, values[from + i]);
      }
    } else if (array instanceof float[] values) {
      view(bytes, at).asFloatBuffer().put(values, from, count);
    } else if (array instanceof short[] values) {
      view(bytes, at).asShortBuffer().put(values, from, count);
    } else {
      boolean[] values = (boolean[]) array;
      for (int i = 0; i < count; i++) {
        Bytes.putBoolean(bytes, at + i, values[from + i]);
      }
    }
  }

  static void decode(byte[] bytes, int at, Object array, int from, int count) {
    if (array instanceof byte[] values) {
      System.arraycopy(bytes, at, values, from, count);
    } else if (count <= SHORT && array instanceof int[] values) {
      for (int i = 0; i < count; i++) {
        values[from + i] = Bytes.getInt(bytes, at + Integer.BYTES * i);
      }
    } else if (array instanceof int[] values) {
      view(bytes, at).asIntBuffer().get(values, from, count);
    } else if (count <= SHORT && array instanceof long[] values) {
      for (int i = 0; i < count; i++) {
        values[from + i] = Bytes.getLong(bytes, at + Long.BYTES * i);
      }
    } else if (array instanceof long[] values) {
      view(bytes, at).asLongBuffer().get(values, from, count);
    } else if (count <= SHORT && array instanceof double[] values) {
      for (int i = 0; i < count; i++) {
        values[from + i] = Bytes.getDouble(bytes, at + Double.BYTES * i);
      }
    } else if (array instanceof double[] values) {
      view(bytes, at).asDoubleBuffer().get(values, from, count);
    } else if (array instanceof char[] values) {
      view(bytes, at).asCharBuffer().get(values, from, count);
    } else if (count <= SHORT && array instanceof float[] values) {
      for (int i = 0; i < count; i++) {
        values[from + i] = Bytes.getFloat(bytes, at + Float.BYTES * i);
      }
    } else if (array instanceof float[] values) {
      view(bytes, at).asFloatBuffer().get(values, from, count);
    } else if (array instanceof short[] values) {
      view(bytes, at).asShortBuffer().get(values, from, count);
    } else {
      boolean[] values = (boolean[]) array;
      for (int i = 0; i < count; i++) {
        values[from + i] = Bytes.getBoolean(bytes, at + i);
      }
    }
  }

  private static ByteBuffer view(byte[] bytes, int at) {
    return ByteBuffer.wrap(bytes, at, bytes.length - at).order(LITTLE_ENDIAN);
  }
}
