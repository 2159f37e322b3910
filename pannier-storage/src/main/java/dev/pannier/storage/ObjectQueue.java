package dev.pannier.storage;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Objects in first-in, first-out order, for any number of producers and consumers. Messages are
 * copied in and out, and are never null.
 *
 * <p>{@link #receive} delivers a message at least once, and {@link #poll()} at most once. A message
 * whose attempt failed waits for its {@linkplain QueueOptions#backOff back-off} while later ones
 * pass it, and after its {@linkplain QueueOptions#maxAttempts last attempt} becomes a dead letter.
 *
 * <p>A message that cannot be read is passed over and reported to the {@link StorageListener}. If
 * its bytes are damaged it becomes a dead letter at once. Anything else, such as a missing class,
 * is one failed attempt, since another consumer may be able to read it.
 *
 * <p>A timeout of zero or less means not to wait. A thread that is interrupted while it waits, or
 * before it asks for a message with a timeout, gets a {@link StorageInterruptedException}.
 *
 * @param <T> the type of the messages
 */
public interface ObjectQueue<T> {

  /**
   * Does the work that a message asks for. It may use any store or queue, this one too.
   *
   * @param <M> a message, or a list of them
   * @param <X> the checked exception that it may throw
   */
  @FunctionalInterface
  interface Handler<M, X extends Exception> {
    /** Returns to have the message removed, or throws to have it delivered again. */
    void handle(M message) throws X;
  }

  /** Returns the queue's name. */
  String name();

  /** Adds a message, and waits for room if the queue is full. */
  void put(T message);

  /** Adds a message if there is room within the timeout, and returns whether it did. */
  boolean offer(T message, Duration timeout);

  /**
   * Adds all the messages, next to each other, or none. Waits until there is room for all.
   *
   * @throws IllegalArgumentException if they are more than the capacity
   */
  void putAll(Collection<? extends T> messages);

  /** Like {@link #putAll}, but adds none and returns false if there is no room in time. */
  boolean offerAll(Collection<? extends T> messages, Duration timeout);

  /** Removes and returns the next message, if one is due. If the caller then dies, it is lost. */
  Optional<T> poll();

  /** Like {@link #poll()}, but waits up to the timeout for a message. */
  Optional<T> poll(Duration timeout);

  /** Returns the message that {@link #poll()} would, and changes nothing. */
  Optional<T> peek();

  /**
   * Waits up to the timeout for a message, runs the handler on this thread, and removes the message
   * if the handler returns. The attempt is recorded first, so it counts if the process dies.
   *
   * @return whether a message was handled
   * @throws X what the handler threw. The message will be retried, or has become a dead letter.
   */
  <X extends Exception> boolean receive(Duration timeout, Handler<? super T, X> handler) throws X;

  /**
   * Like {@link #receive}, for up to {@code max} messages: as many as are there once there is one.
   * All are removed if the handler returns, and none if it throws. A message that is being retried
   * always comes alone, so a bad one does not take the others to the dead letters.
   *
   * @return the number of messages handled
   */
  <X extends Exception> int receiveAll(
      int max, Duration timeout, Handler<? super List<T>, X> handler) throws X;

  /** Returns the number of messages: waiting, being handled or backing off, but not dead. */
  long size();

  /** Removes every message that {@link #size()} counts. Dead letters stay. */
  void clear();

  /**
   * Returns the messages that {@link #size()} counts, oldest first, fetched as the stream is
   * consumed. This needs none of their classes and changes nothing. The stream needs no closing.
   */
  Stream<QueuedMessage> messages();

  /** Like {@link #messages()}, for the dead letters. */
  Stream<QueuedMessage> deadLetters();

  /**
   * Puts a dead letter back, due at once and with no attempts, even if the queue is full. Returns
   * false if there is no dead letter with this id.
   */
  boolean retryDeadLetter(long id);

  /** Puts back every dead letter, and returns their number. */
  long retryDeadLetters();

  /** Removes a dead letter for good. Returns false if there is none with this id. */
  boolean removeDeadLetter(long id);

  /** Like {@link ObjectStore#rewrite}, for messages and dead letters. Order and attempts stay. */
  RewriteReport rewrite(RewriteOptions options);
}
