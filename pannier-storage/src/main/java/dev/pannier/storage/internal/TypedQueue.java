package dev.pannier.storage.internal;

import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.QueuedMessage;
import dev.pannier.storage.RewriteOptions;
import dev.pannier.storage.RewriteReport;
import dev.pannier.storage.UnreadableValueException;
import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteQueue;
import dev.pannier.storage.spi.ByteQueue.Change;
import dev.pannier.storage.spi.Lease;
import dev.pannier.storage.spi.Status;
import dev.pannier.storage.spi.StoredItem;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A queue of objects over one of bytes. It does all the waiting. */
final class TypedQueue<T> implements ObjectQueue<T> {
  private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();
  private static final int RETRY_BATCH = 256;

  private final TypedStorage storage;
  private final Engine engine;
  private final String name;
  private final ByteQueue queue;
  private final Values<T> values;
  private final QueueOptions options;

  /** Messages that are leased, and their values, of which there is at least one. */
  private record Received<T>(Delivery delivery, List<T> values) {}

  TypedQueue(
      TypedStorage storage, String name, ByteQueue queue, Values<T> values, QueueOptions options) {
    this.storage = storage;
    this.engine = storage.engine;
    this.name = name;
    this.queue = queue;
    this.values = values;
    this.options = options;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void put(T message) {
    offer(message, FOREVER);
  }

  @Override
  public boolean offer(T message, Duration timeout) {
    return add(List.of(values.write(message)), timeout);
  }

  @Override
  public void putAll(Collection<? extends T> messages) {
    offerAll(messages, FOREVER);
  }

  @Override
  public boolean offerAll(Collection<? extends T> messages, Duration timeout) {
    if (Checks.notNull(messages, "messages").size() > options.capacity()) {
      throw new IllegalArgumentException(
          messages.size() + " messages can never fit the capacity of " + options.capacity());
    }
    return add(messages.stream().map(values::write).toList(), timeout);
  }

  private boolean add(List<byte[]> bodies, Duration timeout) {
    Deadline deadline = new Deadline(timeout);
    storage.checkOpen();
    if (bodies.isEmpty() || queue.add(bodies, options.capacity())) {
      return true;
    }
    if (engine.isHandlingOnThisThread(name)) {
      return queue.add(bodies, Long.MAX_VALUE);
    }
    Supplier<Optional<Boolean>> attempt =
        () -> Optional.of(queue().add(bodies, options.capacity())).filter(added -> added);
    return await(engine.producers, deadline, attempt, () -> Long.MAX_VALUE).isPresent();
  }

  @Override
  public Optional<T> poll() {
    return poll(new Deadline(Duration.ZERO));
  }

  @Override
  public Optional<T> poll(Duration timeout) {
    TypedStorage.checkInterrupt();
    return poll(new Deadline(timeout));
  }

  /** Reads before it removes, so that a message that cannot be read is not lost. */
  private Optional<T> poll(Deadline deadline) {
    while (true) {
      Optional<Received<T>> received = next(lease -> queue().reserve(1, lease), deadline);
      if (received.isEmpty()) {
        return Optional.empty();
      }
      try (Delivery delivery = received.get().delivery()) {
        if (delivery.complete()) {
          return Optional.of(received.get().values().get(0));
        }
      }
    }
  }

  @Override
  public Optional<T> peek() {
    Set<Long> unreadable = new HashSet<>();
    for (int max = 1; ; max *= 2) {
      List<StoredItem> items = queue().peek(max, engine.backend.now());
      for (StoredItem item : items) {
        try {
          if (!unreadable.contains(item.id())) {
            return Optional.of(values.read(values.at(item.id()), item.body(), item.damaged()));
          }
        } catch (UnreadableValueException reported) {
          unreadable.add(item.id());
        }
      }
      if (items.size() < max) {
        return Optional.empty();
      }
    }
  }

  @Override
  public <X extends Exception> boolean receive(Duration timeout, Handler<? super T, X> handler)
      throws X {
    Checks.notNull(handler, "handler");
    return this.<X>receiveAll(1, timeout, messages -> handler.handle(messages.get(0))) > 0;
  }

  @Override
  public <X extends Exception> int receiveAll(
      int max, Duration timeout, Handler<? super List<T>, X> handler) throws X {
    Checks.positive(max, "max");
    Checks.notNull(handler, "handler");
    TypedStorage.checkInterrupt();
    Optional<Received<T>> received =
        next(lease -> queue().claim(max, lease), new Deadline(timeout));
    if (received.isEmpty()) {
      return 0;
    }
    int count = received.get().values().size();
    try (Delivery delivery = received.get().delivery()) {
      try {
        handler.handle(received.get().values());
      } catch (Throwable failure) {
        delivery.fail(failure);
        throw failure;
      }
      delivery.complete();
    }
    return count;
  }

  private Optional<Received<T>> next(Function<Lease, List<StoredItem>> take, Deadline deadline) {
    Optional<Received<T>> received = claim(take);
    return received.isPresent()
        ? received
        : await(engine.consumers, deadline, () -> claim(take), this::nanosUntilDue);
  }

  private Optional<Received<T>> claim(Function<Lease, List<StoredItem>> take) {
    // Fixed for the whole call, so that an unreadable message does not come round again in it.
    long start = storage.backend().now();
    for (long now = start; ; now = engine.backend.now()) {
      Lease lease =
          new Lease(
              start,
              engine.leaseEnd(now),
              options.firstDelay().toMillis(),
              options.maxDelay().toMillis());
      List<StoredItem> items = take.apply(lease);
      if (items.isEmpty()) {
        return Optional.empty();
      }
      Delivery delivery = new Delivery(engine, name, queue, lease, options.maxAttempts(), items);
      try {
        List<T> read = delivery.read(values);
        if (!read.isEmpty()) {
          return Optional.of(new Received<>(delivery, read));
        }
      } catch (RuntimeException | Error failure) {
        delivery.fail(failure);
        delivery.close();
        throw failure;
      }
      delivery.close();
      TypedStorage.checkInterrupt();
    }
  }

  private long nanosUntilDue() {
    long due = queue().nextDue();
    return due == Backend.NEVER
        ? Long.MAX_VALUE
        : TimeUnit.MILLISECONDS.toNanos(due - engine.backend.now());
  }

  /** Repeats an attempt whenever it may succeed: on a signal, or after the longest sleep. */
  private <R> Optional<R> await(
      Signals signals,
      Deadline deadline,
      Supplier<Optional<R>> attempt,
      LongSupplier longestSleep) {
    if (deadline.nanosLeft() <= 0) {
      return Optional.empty();
    }
    Signals.Signal signal = signals.join(name);
    try {
      while (true) {
        TypedStorage.checkInterrupt();
        long seen = signal.count();
        Optional<R> result = attempt.get();
        long left = deadline.nanosLeft();
        if (result.isPresent() || left <= 0) {
          return result;
        }
        signal.await(seen, Math.min(left, longestSleep.getAsLong()));
      }
    } finally {
      signals.leave(name);
    }
  }

  @Override
  public long size() {
    return queue().size();
  }

  @Override
  public void clear() {
    queue().clear();
  }

  @Override
  public Stream<QueuedMessage> messages() {
    return storage.stream(queue().items(false)).map(ListedMessage::new);
  }

  @Override
  public Stream<QueuedMessage> deadLetters() {
    return storage.stream(queue().items(true)).map(ListedMessage::new);
  }

  @Override
  public boolean retryDeadLetter(long id) {
    return changeDeadLetter(id, this::revival);
  }

  @Override
  public long retryDeadLetters() {
    long count = 0;
    for (Iterator<StoredItem> dead = queue().items(true); dead.hasNext(); ) {
      List<Change> changes = new ArrayList<>();
      while (changes.size() < RETRY_BATCH && dead.hasNext()) {
        changes.add(revival(dead.next()));
      }
      count += queue().change(changes);
    }
    return count;
  }

  @Override
  public boolean removeDeadLetter(long id) {
    return changeDeadLetter(id, item -> new Change(id, item.status().version(), null));
  }

  private boolean changeDeadLetter(long id, Function<StoredItem, Change> change) {
    Optional<StoredItem> dead = queue().item(id).filter(item -> item.status().dead());
    return dead.isPresent() && queue().change(List.of(change.apply(dead.get()))) > 0;
  }

  private Change revival(StoredItem item) {
    long version = item.status().version();
    return new Change(
        item.id(), version, new Status(version + 1, 0, engine.backend.now(), 0, false, ""));
  }

  @Override
  public RewriteReport rewrite(RewriteOptions rewriteOptions) {
    Rewrite rewrite = new Rewrite(rewriteOptions);
    rewrite(rewrite);
    return rewrite.report();
  }

  void rewrite(Rewrite rewrite) {
    Rewrite.Batch<Long, byte[]> batch = rewrite.batch(done -> queue().rewrite(done));
    // Dead letters last, so that a message that dies meanwhile is not missed.
    for (boolean dead : new boolean[] {false, true}) {
      queue()
          .items(dead)
          .forEachRemaining(
              item ->
                  batch.convert(
                      values,
                      values.at(item.id()),
                      item.body(),
                      item.damaged(),
                      bytes -> Map.entry(item.id(), bytes)));
    }
    batch.commit();
  }

  private ByteQueue queue() {
    storage.checkOpen();
    return queue;
  }

  private static final class Deadline {
    private final long start = System.nanoTime();
    private final long nanos;

    Deadline(Duration timeout) {
      nanos = Math.max(0, TimeUnit.NANOSECONDS.convert(Checks.notNull(timeout, "timeout")));
    }

    long nanosLeft() {
      return nanos - (System.nanoTime() - start);
    }
  }
}
