package dev.pannier.maven.template;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/**
 * Writes and reads {@code int} and {@code long} fields. Kryo's varints test each byte in turn,
 * which was a quarter of the time for a small object. Fixed widths alone would make a zero 8 bytes.
 *
 * <pre>
 * number = one byte from -126 to 127 | INT, 4 bytes | LONG, 8 bytes
 * </pre>
 */
final class Numbers {
  private static final byte LONG = Byte.MIN_VALUE;
  private static final byte INT = LONG + 1;

  private Numbers() {}

  static void writeInt(Output output, int value) {
    if (value > INT && value <= Byte.MAX_VALUE) {
      output.writeByte(value);
    } else {
      output.writeByte(INT);
      output.writeInt(value);
    }
  }

  static int readInt(Input input) {
    byte first = input.readByte();
    return first == INT ? input.readInt() : first;
  }

  static void writeLong(Output output, long value) {
    if (value == (int) value) {
      writeInt(output, (int) value);
    } else {
      output.writeByte(LONG);
      output.writeLong(value);
    }
  }

  static long readLong(Input input) {
    byte first = input.readByte();
    if (first == LONG) {
      return input.readLong();
    }
    return first == INT ? input.readInt() : first;
  }
}
