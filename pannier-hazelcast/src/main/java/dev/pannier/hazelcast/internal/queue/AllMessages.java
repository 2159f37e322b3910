package dev.pannier.hazelcast.internal.queue;

import dev.pannier.hazelcast.internal.remote.MergePolicy;
import dev.pannier.hazelcast.internal.remote.Wire;
import dev.pannier.storage.spi.Status;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Keeps every message that either side still has. By default the larger side's queue would win,
 * even an empty one that it made because it had no copy of the real one.
 */
public final class AllMessages extends MergePolicy<QueueState> {
  /** Large bodies are merged on their own, and a message without its body would be buried. */
  private static final long WAIT_FOR_BODY_MILLIS = TimeUnit.MINUTES.toMillis(1);

  @Override
  protected QueueState join(QueueState ofSmallerSide, QueueState ofLargerSide) {
    QueueState joined = new QueueState();
    joined.header = Wire.read(Wire.write(ofLargerSide.header));
    joined.header.lastId = Math.max(joined.header.lastId, ofSmallerSide.header.lastId);
    ofLargerSide.all(true).forEach(joined::add);
    for (Message message : ofSmallerSide.all(true)) {
      Message namesake = joined.get(message.id());
      if (namesake == null || !isSame(namesake, message)) {
        long id = namesake == null ? message.id() : ++joined.header.lastId;
        joined.add(delayed(new Message(id, message.addedAt(), message.written(), message.body())));
        joined.header.exists = true;
      }
    }
    joined.wakeConsumers();
    return joined;
  }

  private static boolean isSame(Message one, Message other) {
    return one.addedAt() == other.addedAt()
        && Objects.equals(one.body().key(), other.body().key())
        && Arrays.equals(one.body().bytes(), other.body().bytes());
  }

  private static Message delayed(Message message) {
    Status old = message.status();
    if (message.body().key() == null || old.dead()) {
      return message;
    }
    long due = Math.max(old.retryAt(), System.currentTimeMillis() + WAIT_FOR_BODY_MILLIS);
    // A message that has never been claimed has no due time, so it gets a first version.
    long version = Math.max(1, old.version());
    return message.with(
        new Status(version, old.attempts(), due, old.leasedUntil(), false, old.error()));
  }
}
