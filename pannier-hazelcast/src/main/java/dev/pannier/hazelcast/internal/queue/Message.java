package dev.pannier.hazelcast.internal.queue;

import dev.pannier.storage.spi.Status;
import org.jspecify.annotations.Nullable;

/**
 * A message as its queue holds it.
 *
 * @param written its status as bytes, or null while it is new
 */
record Message(long id, long addedAt, byte @Nullable [] written, Body body) {
  Status status() {
    return written == null ? Status.NEW : Status.fromBytes(written);
  }

  Message with(Status status) {
    return new Message(id, addedAt, status.toBytes(), body);
  }
}
