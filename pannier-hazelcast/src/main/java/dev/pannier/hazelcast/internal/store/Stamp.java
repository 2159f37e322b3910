package dev.pannier.hazelcast.internal.store;

import dev.pannier.storage.spi.Backend;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What a store keeps in front of each message.
 *
 * <pre>
 *   0        1           9       17            25
 *   | layout | version | age | expiresAt | message
 * </pre>
 *
 * @param version random, so that no member has to count and a dropped store forgets nothing
 * @param age orders entries by the time of their last write; see {@link Ages}
 */
public record Stamp(long version, long age, long expiresAt) {
  private static final byte LAYOUT = 1;
  private static final int EXPIRY_AT = 17;
  private static final int LENGTH = 25;

  /** For a value that something else put into the map: it is reported, and can be removed. */
  private static final Stamp FOREIGN = new Stamp(-1, 0, Backend.NEVER);

  static Stamp fresh(long age, long expiresAt) {
    return new Stamp(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE), age, expiresAt);
  }

  static Stamp of(byte[] stored) {
    if (isForeign(stored)) {
      return FOREIGN;
    }
    ByteBuffer in = ByteBuffer.wrap(stored, 1, LENGTH - 1);
    return new Stamp(in.getLong(), in.getLong(), in.getLong());
  }

  static boolean isForeign(byte[] stored) {
    return stored.length < LENGTH || stored[0] != LAYOUT;
  }

  public static boolean isLive(byte @Nullable [] stored, long now) {
    return stored != null
        && (isForeign(stored) || ByteBuffer.wrap(stored).getLong(EXPIRY_AT) > now);
  }

  public static byte[] message(byte[] stored) {
    return isForeign(stored) ? stored : Arrays.copyOfRange(stored, LENGTH, stored.length);
  }

  byte[] with(byte[] message) {
    return ByteBuffer.allocate(LENGTH + message.length)
        .put(LAYOUT)
        .putLong(version)
        .putLong(age)
        .putLong(expiresAt)
        .put(message)
        .array();
  }

  /**
   * Returns the time to live that Hazelcast is given, where 0 is for ever. It only frees the space.
   * Hazelcast counts whole seconds, so it is given two more, and never removes an entry early.
   */
  long hazelcastSeconds(long now) {
    long seconds = Math.max(0, expiresAt - now) / 1000 + 2;
    return seconds > Integer.MAX_VALUE / 4 ? 0 : seconds;
  }
}
