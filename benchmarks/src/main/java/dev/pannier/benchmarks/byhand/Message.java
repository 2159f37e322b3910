package dev.pannier.benchmarks.byhand;

import static java.lang.invoke.MethodHandles.byteArrayViewVarHandle;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** What writing and reading both keep for one message. The JVM checks the bounds. */
abstract class Message {
  static final int MAX_SHORT_STRING = 0x3F;
  static final byte NULL = 0x40;
  static final byte REFERENCE = 0x41;
  static final byte UTF16 = 0x53;
  static final byte SHARED_LATIN1 = 0x54;
  static final byte SHARED_UTF16 = 0x55;
  static final byte CONSTANT = 0x57;
  static final byte ARRAY_LIST = 0x60;
  static final byte DATE = (byte) 0x8B;
  static final byte FIRST_TYPE = (byte) 0xA0;

  static final VarHandle CHAR = byteArrayViewVarHandle(char[].class, LITTLE_ENDIAN);
  static final VarHandle INT = byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  static final VarHandle LONG = byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
  static final VarHandle FLOAT = byteArrayViewVarHandle(float[].class, LITTLE_ENDIAN);
  static final VarHandle DOUBLE = byteArrayViewVarHandle(double[].class, LITTLE_ENDIAN);

  /** Enough for 15 types in a {@code long}. */
  static final int BITS_PER_TYPE = 4;

  /** Beyond this, references are wider, and a search would need a hash table. */
  private static final int MAX_OBJECTS = 256;

  final byte[] bytes;
  int position;
  Object[] objects = new Object[8];
  int objectCount;
  private long typeNumbers;
  private int typeCount;

  Message(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  /** Passes over {@code length} bytes, and returns where they start. */
  final int skip(int length) {
    int start = position;
    position = start + length;
    return start;
  }

  /** Gives {@code object} the next id. */
  final <T> T add(T object) {
    if (objectCount == objects.length) {
      if (objectCount == MAX_OBJECTS) {
        throw new UnsupportedOperationException("written only for small messages");
      }
      objects = Arrays.copyOf(objects, 2 * objectCount);
    }
    objects[objectCount++] = object;
    return object;
  }

  /** Returns the type's number in this message, or -1. */
  final int numberOf(Type type) {
    return ((int) (typeNumbers >>> type.shift()) & ((1 << BITS_PER_TYPE) - 1)) - 1;
  }

  final void number(Type type) {
    typeNumbers |= (long) ++typeCount << type.shift();
  }
}
