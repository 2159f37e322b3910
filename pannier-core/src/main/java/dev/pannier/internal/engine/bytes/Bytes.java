package dev.pannier.internal.engine.bytes;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Little-endian primitives at an offset. Generated code calls these by the type's name. */
public final class Bytes {
  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private Bytes() {}

  public static void putBoolean(byte[] bytes, int at, boolean value) {
    bytes[at] = (byte) (value ? 1 : 0);
  }

  public static void putByte(byte[] bytes, int at, byte value) {
    bytes[at] = value;
  }

  public static void putChar(byte[] bytes, int at, char value) {
    SHORT.set(bytes, at, (short) value);
  }

  public static void putShort(byte[] bytes, int at, short value) {
    SHORT.set(bytes, at, value);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    LONG.set(bytes, at, value);
  }

  public static void putFloat(byte[] bytes, int at, float value) {
    putInt(bytes, at, Float.floatToRawIntBits(value));
  }

  public static void putDouble(byte[] bytes, int at, double value) {
    putLong(bytes, at, Double.doubleToRawLongBits(value));
  }

  /** Puts up to eight bytes of a number, and touches none after them. */
  public static void putLowBytes(byte[] bytes, int at, long value, int width) {
    if (width >= Integer.BYTES) {
      int last = width - Integer.BYTES;
      putInt(bytes, at, (int) value);
      putInt(bytes, at + last, (int) (value >> (Byte.SIZE * last)));
    } else if (width > 0) {
      bytes[at] = (byte) value;
      bytes[at + width / 2] = (byte) (value >> (Byte.SIZE * (width / 2)));
      bytes[at + width - 1] = (byte) (value >> (Byte.SIZE * (width - 1)));
    }
  }

  public static boolean getBoolean(byte[] bytes, int at) {
    return bytes[at] != 0;
  }

  public static byte getByte(byte[] bytes, int at) {
    return bytes[at];
  }

  public static char getChar(byte[] bytes, int at) {
    return (char) getShort(bytes, at);
  }

  public static short getShort(byte[] bytes, int at) {
    return (short) SHORT.get(bytes, at);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  public static long getLong(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  /** Returns a signed number of 1 to 8 bytes. There is no branch on the width to mispredict. */
  public static long getSigned(byte[] bytes, int at, int width) {
    int unused = Long.SIZE - Byte.SIZE * width;
    long bits = bytes.length - at >= Long.BYTES ? getLong(bytes, at) : lastBytes(bytes, at, width);
    return bits << unused >> unused;
  }

  private static long lastBytes(byte[] bytes, int at, int width) {
    if (width >= Integer.BYTES) {
      int last = width - Integer.BYTES;
      return (getInt(bytes, at) & 0xFFFFFFFFL)
          | (long) getInt(bytes, at + last) << (Byte.SIZE * last);
    }
    return width == 0
        ? 0
        : (bytes[at] & 0xFF)
            | (bytes[at + width / 2] & 0xFF) << (Byte.SIZE * (width / 2))
            | (bytes[at + width - 1] & 0xFF) << (Byte.SIZE * (width - 1));
  }

  public static float getFloat(byte[] bytes, int at) {
    return Float.intBitsToFloat(getInt(bytes, at));
  }

  public static double getDouble(byte[] bytes, int at) {
    return Double.longBitsToDouble(getLong(bytes, at));
  }
}
