package dev.pannier.rocksdb.internal;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The keys of the database. Each starts with the id of the store or queue that owns it, so that one
 * range deletion removes all that it has. Numbers are big-endian, with the sign bit flipped.
 *
 * <pre>
 *   owner (8)  kind (1)  rest              value
 *   0          S, Q      name              the id of that store or queue
 *   0          N                           the first number that {@link Sequence} has not reserved
 *   0          C                           1 if closed with no stray file left, else 0
 *   0          W                           the estimate of {@link Waste}
 *   0, any     f         file number       a value's file is in use; once for all, once by owner
 *   store      e         key               {@link Row}: version, expiry time, value
 *   store      a         version           key; the oldest comes first
 *   store      t         expiry, version   key
 *   store      n                           number of entries, little-endian, as merged additions
 *   queue      b         id                {@link Row}: id, time of adding, body
 *   queue      s         id                status, once the message has been claimed
 *   queue      l, x      id                it is leased; it is dead
 *   queue      w         due time, id      it waits for another attempt
 *   queue      c                           first new id, next id, size, first reserved id
 * </pre>
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is allocated here.
final class Keys {
  static final long SHARED = 0;

  static final char STORE = 'S';
  static final char QUEUE = 'Q';
  static final char SEQUENCE = 'N';
  static final char TIDY = 'C';
  static final char WASTE = 'W';
  static final char FILE = 'f';
  static final char ENTRY = 'e';
  static final char AGE = 'a';
  static final char EXPIRY = 't';
  static final char COUNT = 'n';
  static final char BODY = 'b';
  static final char STATUS = 's';
  static final char LEASED = 'l';
  static final char DEAD = 'x';
  static final char WAITING = 'w';
  static final char COUNTERS = 'c';

  static final byte[] EMPTY = {};

  private static final int PREFIX = Long.BYTES + 1;

  private Keys() {}

  static byte[] of(long owner, char kind, long... numbers) {
    ByteBuffer key = start(owner, kind, numbers.length * Long.BYTES);
    for (long number : numbers) {
      key.putLong(number ^ Long.MIN_VALUE);
    }
    return key.array();
  }

  /** Encodes each char by itself as UTF-8 would, which keeps lone surrogates and String's order. */
  static byte[] of(long owner, char kind, String text) {
    ByteBuffer key = start(owner, kind, 3 * text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < 0x80) {
        key.put((byte) c);
      } else if (c < 0x800) {
        key.put((byte) (0xC0 | c >> 6)).put(tail(c));
      } else {
        key.put((byte) (0xE0 | c >> 12)).put(tail(c >> 6)).put(tail(c));
      }
    }
    return Arrays.copyOf(key.array(), key.position());
  }

  static String text(byte[] key) {
    StringBuilder text = new StringBuilder(key.length);
    for (int at = PREFIX; at < key.length; ) {
      int lead = key[at++] & 0xFF;
      int more = lead < 0x80 ? 0 : lead < 0xE0 ? 1 : 2;
      int c = more == 0 ? lead : lead & 0x1F;
      for (; more > 0; more--) {
        c = c << 6 | (key[at++] & 0x3F);
      }
      text.append((char) c);
    }
    return text.toString();
  }

  static long number(byte[] key, int index) {
    return ByteBuffer.wrap(key).getLong(PREFIX + index * Long.BYTES) ^ Long.MIN_VALUE;
  }

  static long lastNumber(byte[] key) {
    return number(key, (key.length - PREFIX) / Long.BYTES - 1);
  }

  /** Returns the first key that does not start with this prefix, whose last byte is not 0xFF. */
  static byte[] endOf(byte[] prefix) {
    byte[] end = prefix.clone();
    end[end.length - 1]++;
    return end;
  }

  /** Returns the least key that is greater than this one. */
  static byte[] after(byte[] key) {
    return Arrays.copyOf(key, key.length + 1);
  }

  static byte[] firstOf(long owner) {
    return of(owner, '\0');
  }

  static byte[] value(long... numbers) {
    ByteBuffer value = ByteBuffer.allocate(numbers.length * Long.BYTES);
    value.asLongBuffer().put(numbers);
    return value.array();
  }

  private static ByteBuffer start(long owner, char kind, int room) {
    return ByteBuffer.allocate(PREFIX + room).putLong(owner).put((byte) kind);
  }

  private static byte tail(int bits) {
    return (byte) (0x80 | (bits & 0x3F));
  }
}
