package dev.pannier.storage.internal;

import dev.pannier.storage.QueuedMessage;
import dev.pannier.storage.spi.Status;
import dev.pannier.storage.spi.StoredItem;
import java.time.Instant;
import java.util.Optional;

/** What users see of a stored message. */
final class ListedMessage implements QueuedMessage {
  private final StoredItem item;

  ListedMessage(StoredItem item) {
    this.item = item;
  }

  @Override
  public long id() {
    return item.id();
  }

  @Override
  public Instant time() {
    return Instant.ofEpochMilli(item.addedAt());
  }

  @Override
  public int attempts() {
    return item.status().attempts();
  }

  @Override
  public Optional<Instant> deadSince() {
    return Optional.of(item.status())
        .filter(Status::dead)
        .map(s -> Instant.ofEpochMilli(s.retryAt()));
  }

  @Override
  public Optional<String> error() {
    return Optional.of(item.status().error()).filter(error -> !error.isEmpty());
  }

  @Override
  public byte[] bytes() {
    return item.body().clone();
  }

  @Override
  public boolean isDamaged() {
    return item.damaged();
  }

  @Override
  public String toString() {
    return "message " + id() + " of " + time() + ", after " + attempts() + " attempt(s)";
  }
}
