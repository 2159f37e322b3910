package dev.pannier.hazelcast.internal.queue;

import dev.pannier.hazelcast.internal.remote.Call;
import dev.pannier.hazelcast.internal.remote.Filter;
import dev.pannier.hazelcast.internal.remote.Step;
import dev.pannier.storage.spi.Lease;
import dev.pannier.storage.spi.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the member that has a queue does to it. */
final class QueueSteps {
  private static final long[] NO = {};
  private static final long[] YES = {1};

  private QueueSteps() {}

  interface Read<R> extends Step<QueueState, R> {
    R read(QueueState queue);

    @Override
    default R applyTo(Map.Entry<String, QueueState> entry) {
      return read(Objects.requireNonNullElseGet(entry.getValue(), QueueState::new));
    }

    @Override
    default boolean writes() {
      return false;
    }
  }

  interface Write<R> extends Step<QueueState, R> {
    R write(QueueState queue);

    @Override
    default R applyTo(Map.Entry<String, QueueState> entry) {
      QueueState queue = Objects.requireNonNullElseGet(entry.getValue(), QueueState::new);
      queue.header.wakes = false;
      R answer = write(queue);
      entry.setValue(queue);
      return answer;
    }
  }

  /** How many messages a step changed, and the keys of the large bodies that are now unused. */
  record Outcome(int count, List<String> unusedBodies) {}

  enum Added {
    YES,
    NO_ROOM,
    BODIES_TOO_OLD
  }

  record Create() implements Write<Boolean> {
    @Override
    public Boolean write(QueueState queue) {
      queue.header.exists = true;
      return true;
    }
  }

  /**
   * Adds messages.
   *
   * @param sentAt the real time at which the large bodies were stored
   */
  record Add(Call call, List<Body> bodies, long capacity, long now, long sentAt)
      implements Write<Added> {
    @Override
    public Added write(QueueState queue) {
      boolean added = queue.once(call, () -> tryAdding(queue) ? YES : NO).length > 0;
      return added ? Added.YES : isTooOld(queue) ? Added.BODIES_TOO_OLD : Added.NO_ROOM;
    }

    private boolean isTooOld(QueueState queue) {
      return sentAt < queue.header.sweptBefore
          && bodies.stream().anyMatch(body -> body.key() != null);
    }

    private boolean tryAdding(QueueState queue) {
      QueueState.Header header = queue.header;
      if (isTooOld(queue) || queue.size() + bodies.size() > capacity) {
        header.producerWaits = true;
        return false;
      }
      // Ids follow the clock, so that a restarted cluster, or the other side of a split, does not
      // give out one that a consumer still holds.
      header.lastId = Math.max(header.lastId, sentAt * 1000);
      bodies.forEach(body -> queue.add(new Message(++header.lastId, now, null, body)));
      header.exists = true;
      queue.wakeConsumers();
      return true;
    }
  }

  record Claim(Call call, int max, long now, long until, long firstDelay, long maxDelay)
      implements Write<List<Message>> {
    @Override
    public List<Message> write(QueueState queue) {
      List<Message> claimed = new ArrayList<>();
      for (long id : queue.once(call, () -> lease(queue))) {
        Message message = queue.get(id);
        if (message != null && message.status().leasedUntil() == until) {
          claimed.add(message);
        }
      }
      queue.header.consumerWaits |= claimed.isEmpty();
      return claimed;
    }

    private long[] lease(QueueState queue) {
      Lease lease = new Lease(now, until, firstDelay, maxDelay);
      List<Message> due = queue.due(queue.nextDue() <= now ? 1 : max, now);
      due.forEach(message -> queue.replace(message, message.with(lease.applyTo(message.status()))));
      return due.stream().mapToLong(Message::id).toArray();
    }
  }

  /** A status as bytes, or null to remove the message. */
  record Update(long id, long version, byte @Nullable [] status) {}

  record Change(Call call, List<Update> updates) implements Write<Outcome> {
    @Override
    public Outcome write(QueueState queue) {
      List<String> unused = new ArrayList<>();
      return new Outcome(
          (int) queue.once(call, () -> new long[] {update(queue, unused)})[0], unused);
    }

    private int update(QueueState queue, List<String> unused) {
      long sizeBefore = queue.size();
      int count = 0;
      for (Update update : updates) {
        Message old = queue.get(update.id());
        if (old != null && old.status().version() == update.version()) {
          count++;
          if (update.status() == null) {
            queue.remove(old);
            addKey(old.body(), unused);
          } else {
            queue.replace(old, old.with(Status.fromBytes(update.status())));
            queue.wakeConsumers();
          }
        }
      }
      if (queue.size() < sizeBefore) {
        queue.wakeProducers();
      }
      return count;
    }
  }

  record Rewrite(Call call, Map<Long, Body> bodies, long sentAt) implements Write<Outcome> {
    @Override
    public Outcome write(QueueState queue) {
      List<String> unused = new ArrayList<>();
      return new Outcome(
          (int) queue.once(call, () -> new long[] {rewrite(queue, unused)})[0], unused);
    }

    private int rewrite(QueueState queue, List<String> unused) {
      int count = 0;
      for (Map.Entry<Long, Body> next : bodies.entrySet()) {
        Message old = queue.get(next.getKey());
        Body body = next.getValue();
        if (old == null
            || body.equals(old.body())
            || (body.key() != null && sentAt < queue.header.sweptBefore)) {
          continue;
        }
        queue.replace(old, new Message(old.id(), old.addedAt(), old.written(), body));
        addKey(old.body(), unused);
        count++;
      }
      return count;
    }
  }

  /** Counts 1 if the queue existed. */
  record Clear(Call call, boolean drop) implements Write<Outcome> {
    @Override
    public Outcome write(QueueState queue) {
      List<String> unused = new ArrayList<>();
      return new Outcome(queue.once(call, () -> clear(queue, unused) ? YES : NO).length, unused);
    }

    private boolean clear(QueueState queue, List<String> unused) {
      for (Message message : queue.all(drop)) {
        queue.remove(message);
        addKey(message.body(), unused);
      }
      queue.wakeProducers();
      boolean existed = queue.header.exists;
      queue.header.exists &= !drop;
      return existed;
    }
  }

  /** Answers with the bodies that no message has, and makes sure that none ever will. */
  record Sweep(Set<String> keys, long before) implements Write<List<String>> {
    @Override
    public List<String> write(QueueState queue) {
      queue.header.sweptBefore = Math.max(queue.header.sweptBefore, before);
      Set<String> unused = new HashSet<>(keys);
      queue.all(true).forEach(message -> unused.remove(message.body().key()));
      return new ArrayList<>(unused);
    }
  }

  record Peek(int max, long now) implements Read<List<Message>> {
    @Override
    public List<Message> read(QueueState queue) {
      return queue.due(max, now);
    }
  }

  record Find(long id) implements Read<List<Message>> {
    @Override
    public List<Message> read(QueueState queue) {
      Message message = queue.get(id);
      return message == null ? List.of() : List.of(message);
    }
  }

  record Page(long afterId, boolean dead) implements Read<List<Message>> {
    private static final int MESSAGES = 256;
    private static final int LARGE_MESSAGES = 16;

    @Override
    public List<Message> read(QueueState queue) {
      List<Message> page = new ArrayList<>();
      int large = 0;
      Message next = queue.after(afterId, dead);
      while (next != null && page.size() < MESSAGES && large < LARGE_MESSAGES) {
        page.add(next);
        large += next.body().key() == null ? 0 : 1;
        next = queue.after(next.id(), dead);
      }
      return page;
    }
  }

  record Summary(boolean exists, long size, long nextDue) {}

  record Summarize() implements Read<Summary> {
    @Override
    public Summary read(QueueState queue) {
      return new Summary(queue.header.exists, queue.size(), queue.nextDue());
    }
  }

  /** Lets through only the changes that someone waits for, so that a busy queue sends no events. */
  record Wakes() implements Filter<QueueState> {
    @Override
    public boolean accepts(Map.Entry<String, QueueState> entry) {
      return entry.getValue() != null && entry.getValue().header.wakes;
    }
  }

  private static void addKey(Body body, List<String> keys) {
    if (body.key() != null) {
      keys.add(body.key());
    }
  }
}
