package dev.pannier.storage.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * The state of a message's delivery. A backend keeps it and orders by it, but does not decide it.
 *
 * @param version 0 until the message is first claimed; a {@link ByteQueue.Change} must name it
 * @param attempts how often the message has been claimed since it was added or put back
 * @param retryAt the end of its back-off; for a dead letter, when it became one
 * @param leasedUntil when its consumer's lease runs out, or 0 if it has no consumer
 * @param dead whether it is a dead letter
 * @param error why the last attempt failed, or empty
 */
public record Status(
    long version, int attempts, long retryAt, long leasedUntil, boolean dead, String error) {

  /** The status of a message that has just been added. */
  public static final Status NEW = new Status(0, 0, 0, 0, false, "");

  private static final int FIXED_LENGTH = 3 * Long.BYTES + Integer.BYTES + 1;

  /** Returns whether the message has never been claimed. */
  public boolean isNew() {
    return version == 0;
  }

  /** Returns the time from which the message may be claimed, unless it is dead. */
  public long dueAt() {
    return Math.max(retryAt, leasedUntil);
  }

  /** Returns this status with another end to its lease, and the same version. */
  public Status withLease(long until) {
    return new Status(version, attempts, retryAt, until, dead, error);
  }

  /** Returns the components in their order, big-endian, with the error in UTF-8 at the end. */
  public byte[] toBytes() {
    byte[] text = error.getBytes(UTF_8);
    return ByteBuffer.allocate(FIXED_LENGTH + text.length)
        .putLong(version)
        .putInt(attempts)
        .putLong(retryAt)
        .putLong(leasedUntil)
        .put((byte) (dead ? 1 : 0))
        .put(text)
        .array();
  }

  /** Reads what {@link #toBytes()} wrote. */
  public static Status fromBytes(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    String error = new String(bytes, FIXED_LENGTH, bytes.length - FIXED_LENGTH, UTF_8);
    return new Status(in.getLong(), in.getInt(), in.getLong(), in.getLong(), in.get() != 0, error);
  }
}
