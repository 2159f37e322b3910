package dev.pannier.hazelcast.internal.queue;

import com.hazelcast.map.IMap;
import dev.pannier.hazelcast.internal.remote.Call;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.hazelcast.internal.remote.Step;
import dev.pannier.storage.StorageException;
import dev.pannier.storage.spi.ByteQueue;
import dev.pannier.storage.spi.Lease;
import dev.pannier.storage.spi.Pages;
import dev.pannier.storage.spi.Status;
import dev.pannier.storage.spi.StoredItem;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A queue as one entry that steps change atomically, and a map of its large {@link Bodies}.
 *
 * <p>Hazelcast's {@code IQueue} cannot serve: it has no leases, attempts or due times, and hides an
 * item only inside a transaction, which would have to stay open while the handler runs.
 */
public final class ClusterQueue implements ByteQueue {
  /** How long a body may be stored without its message. */
  private static final long GRACE_MILLIS = TimeUnit.MINUTES.toMillis(15);

  private final Cluster cluster;
  private final IMap<String, QueueState> queues;
  private final String key;
  private final Bodies bodies;
  private final InstantSource clock;

  public ClusterQueue(Cluster cluster, String name, InstantSource clock) {
    this.cluster = cluster;
    this.queues = cluster.map(Names.QUEUES);
    this.key = Names.key(name);
    this.bodies = new Bodies(cluster);
    this.clock = clock;
  }

  public static Set<String> names(Cluster cluster) {
    return cluster
        .applyToAll(cluster.<QueueState>map(Names.QUEUES), new QueueSteps.Summarize())
        .entrySet()
        .stream()
        .filter(queue -> queue.getValue().exists())
        .map(queue -> Names.text(queue.getKey()))
        .collect(Collectors.toSet());
  }

  public void create() {
    apply(new QueueSteps.Create());
  }

  public boolean drop() {
    return settle(call -> new QueueSteps.Clear(call, true)) > 0;
  }

  /** Frees the large bodies that processes left behind in these queues when they died. */
  public static void sweep(Cluster cluster, Set<String> names, long realTime) {
    long before = realTime - GRACE_MILLIS;
    Bodies bodies = new Bodies(cluster);
    IMap<String, QueueState> queues = cluster.map(Names.QUEUES);
    bodies
        .storedBefore(before, names.stream().map(Names::key).collect(Collectors.toSet()))
        .forEach(
            (key, old) ->
                bodies.discard(cluster.apply(queues, key, new QueueSteps.Sweep(old, before))));
  }

  @Override
  public boolean add(List<byte[]> contents, long capacity) {
    long sentAt = System.currentTimeMillis();
    List<Body> stored = bodies.store(key, contents, sentAt);
    QueueSteps.Added added =
        applyOnce(call -> new QueueSteps.Add(call, stored, capacity, clock.millis(), sentAt));
    if (added != QueueSteps.Added.YES) {
      bodies.discard(Bodies.keysOf(stored.stream()));
    }
    if (added == QueueSteps.Added.BODIES_TOO_OLD) {
      throw new StorageException(
          "Nothing was added: the call took over 15 minutes, or the clocks of the queue's users are that far apart. Set the clocks, and try again");
    }
    return added == QueueSteps.Added.YES;
  }

  @Override
  public List<StoredItem> claim(int max, Lease lease) {
    return fetch(
        () ->
            applyOnce(
                call ->
                    new QueueSteps.Claim(
                        call,
                        max,
                        lease.now(),
                        lease.until(),
                        lease.firstDelay(),
                        lease.maxDelay())));
  }

  @Override
  public int change(List<ByteQueue.Change> changes) {
    List<QueueSteps.Update> updates = new ArrayList<>();
    for (ByteQueue.Change change : changes) {
      Status next = change.next();
      updates.add(
          new QueueSteps.Update(
              change.id(), change.version(), next == null ? null : next.toBytes()));
    }
    return settle(call -> new QueueSteps.Change(call, updates));
  }

  @Override
  public List<StoredItem> peek(int max, long now) {
    return fetch(() -> apply(new QueueSteps.Peek(max, now)));
  }

  @Override
  public long nextDue() {
    return apply(new QueueSteps.Summarize()).nextDue();
  }

  @Override
  public Iterator<StoredItem> items(boolean dead) {
    return new Pages<>(
        last -> fetch(() -> apply(new QueueSteps.Page(last == null ? 0 : last.id(), dead))));
  }

  @Override
  public Optional<StoredItem> item(long id) {
    return fetch(() -> apply(new QueueSteps.Find(id))).stream().findFirst();
  }

  @Override
  public int rewrite(Map<Long, byte[]> contents) {
    long sentAt = System.currentTimeMillis();
    Iterator<Body> stored = bodies.store(key, contents.values(), sentAt).iterator();
    Map<Long, Body> byId = new HashMap<>();
    contents.keySet().forEach(id -> byId.put(id, stored.next()));
    return settle(call -> new QueueSteps.Rewrite(call, byId, sentAt));
  }

  @Override
  public long size() {
    return apply(new QueueSteps.Summarize()).size();
  }

  @Override
  public void clear() {
    settle(call -> new QueueSteps.Clear(call, false));
  }

  private int settle(Function<Call, Step<QueueState, QueueSteps.Outcome>> step) {
    QueueSteps.Outcome outcome = applyOnce(step);
    bodies.discard(outcome.unusedBodies());
    return outcome.count();
  }

  /** Returns the step's messages with their bytes. It is empty only if the step found nothing. */
  private List<StoredItem> fetch(Supplier<List<Message>> step) {
    while (true) {
      List<Message> messages = step.get();
      Map<String, byte[]> large = bodies.fetch(messages.stream().map(Message::body));
      List<StoredItem> items = new ArrayList<>();
      for (Message message : messages) {
        Body body = message.body();
        byte[] bytes = body.key() == null ? body.bytes() : large.get(body.key());
        if (bytes != null) {
          items.add(
              new StoredItem(message.id(), message.addedAt(), message.status(), bytes, false));
        } else {
          withoutBody(message).ifPresent(items::add);
        }
      }
      if (!items.isEmpty() || messages.isEmpty()) {
        return items;
      }
    }
  }

  /** The message has just been removed or rewritten, or both members that had its body are lost. */
  private Optional<StoredItem> withoutBody(Message message) {
    boolean lost =
        apply(new QueueSteps.Find(message.id())).stream()
            .anyMatch(now -> now.body().equals(message.body()));
    Optional<StoredItem> current =
        lost
            ? Optional.of(new StoredItem(0, 0, Status.NEW, new byte[0], true))
            : item(message.id());
    return current.map(
        item ->
            new StoredItem(
                message.id(), message.addedAt(), message.status(), item.body(), item.damaged()));
  }

  private <R> R apply(Step<QueueState, R> step) {
    return cluster.apply(queues, key, step);
  }

  private <R> R applyOnce(Function<Call, Step<QueueState, R>> step) {
    return Call.make(call -> apply(step.apply(call)));
  }
}
