package dev.pannier.internal.engine.schema;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Definitions by their bytes, since a query meets the same few in every message. They hold only
 * names, so they pin no class. The table is small and its entries are immutable, so a race or a
 * collision costs only a parse.
 */
final class ParsedDefinitions {
  private static final int SLOT_BITS = 9;
  private static final int MAX_LENGTH = 2048;
  private static final int USE_SIZE = 80;

  @SuppressWarnings("ArrayRecordComponent")
  private record Entry(byte[] bytes, Definition definition) {}

  private static final @Nullable Entry[] ENTRIES = new Entry[1 << SLOT_BITS];

  private ParsedDefinitions() {}

  /** Like {@link Definitions#parse}. */
  static Definition parse(ByteReader message, int at, int length) {
    if (length < Long.BYTES || length > MAX_LENGTH) {
      return Definitions.parse(message, at, length);
    }
    byte[] bytes = message.buffer();
    long hash = Bytes.getLong(bytes, at + length - Long.BYTES) + length;
    for (int i = 0; i + Long.BYTES < length; i += Long.BYTES) {
      hash = 31 * hash + Bytes.getLong(bytes, at + i);
    }
    int slot = (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    Entry known = ENTRIES[slot];
    if (known != null
        && Arrays.equals(known.bytes, 0, known.bytes.length, bytes, at, at + length)) {
      message.charge(USE_SIZE);
      return known.definition;
    }
    Definition definition = Definitions.parse(message, at, length);
    ENTRIES[slot] = new Entry(Arrays.copyOfRange(bytes, at, at + length), definition);
    return definition;
  }
}
