package dev.pannier.rocksdb.internal;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The head of an entry or a message, as it lies in the database.
 *
 * <pre>
 *   0         8       16
 *   +---------+-------+---+-----------------------------------------------+
 *   | number  | time  | 0 | the value                                     |
 *   |         |       | 1 | file number (8) | length (4) | CRC32C (4)     |
 *   +---------+-------+---+-----------------------------------------------+
 * </pre>
 *
 * @param number an entry's version, or a message's id
 * @param time when the entry expires, or when the message was added
 * @param file where the value is, if not in the row
 * @param size the length of the whole row
 */
record Row(long number, long time, ValueFiles.@Nullable Pointer file, int size) {
  private static final int VALUE = 2 * Long.BYTES + 1;

  /** Enough of a row to {@link #parse} it. */
  static final int HEAD = VALUE + Long.BYTES + 2 * Integer.BYTES;

  static Row parse(byte[] head, int size) {
    ByteBuffer in = ByteBuffer.wrap(head);
    return new Row(
        in.getLong(),
        in.getLong(),
        in.get() == 0 ? null : new ValueFiles.Pointer(in.getLong(), in.getInt(), in.getInt()),
        size);
  }

  static byte[] inlineValue(byte[] row) {
    return Arrays.copyOfRange(row, VALUE, row.length);
  }

  static byte[] of(long number, long time, byte[] value, ValueFiles.@Nullable Pointer file) {
    ByteBuffer out = ByteBuffer.allocate(file == null ? VALUE + value.length : HEAD);
    out.putLong(number).putLong(time);
    if (file == null) {
      out.put((byte) 0).put(value);
    } else {
      out.put((byte) 1).putLong(file.number()).putInt(file.length()).putInt(file.checksum());
    }
    return out.array();
  }
}
