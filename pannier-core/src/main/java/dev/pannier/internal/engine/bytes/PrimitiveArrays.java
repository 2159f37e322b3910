package dev.pannier.internal.engine.bytes;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;

/** Bulk copies between a primitive array of any type and little-endian bytes. */
final class PrimitiveArrays {
  private PrimitiveArrays() {}

  static void encode(Object array, int from, int count, byte[] bytes, int at) {
    if (array instanceof byte[] values) {
      System.arraycopy(values, from, bytes, at, count);
    } else if (array instanceof int[] values) {
      view(bytes, at).asIntBuffer().put(values, from, count);
    } else if (array instanceof long[] values) {
      view(bytes, at).asLongBuffer().put(values, from, count);
    } else if (array instanceof double[] values) {
      view(bytes, at).asDoubleBuffer().put(values, from, count);
    } else if (array instanceof char[] values) {
      view(bytes, at).asCharBuffer().put(values, from, count);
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
    } else if (array instanceof int[] values) {
      view(bytes, at).asIntBuffer().get(values, from, count);
    } else if (array instanceof long[] values) {
      view(bytes, at).asLongBuffer().get(values, from, count);
    } else if (array instanceof double[] values) {
      view(bytes, at).asDoubleBuffer().get(values, from, count);
    } else if (array instanceof char[] values) {
      view(bytes, at).asCharBuffer().get(values, from, count);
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
