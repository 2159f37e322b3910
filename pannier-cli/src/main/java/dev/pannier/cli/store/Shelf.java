package dev.pannier.cli.store;

import dev.pannier.DamagedDataException;
import dev.pannier.cli.text.Escapes;
import dev.pannier.storage.Location;
import dev.pannier.storage.Location.Kind;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueuedMessage;
import dev.pannier.storage.Storage;
import dev.pannier.storage.UnreadableValueException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store or a queue, seen as bytes by key. A queue's keys are the ids of its messages. */
record Shelf(Storage storage, Kind kind, String name) {

  /** One value. */
  static final class Value {
    private final Location location;
    private final byte @Nullable [] intact;

    private Value(Location location, byte @Nullable [] intact) {
      this.location = location;
      this.intact = intact;
    }

    String place() {
      return placeOf(location);
    }

    byte[] bytes() {
      if (intact == null) {
        throw new DamagedDataException(
            "The stored bytes are missing, or do not match their checksum");
      }
      return intact;
    }
  }

  /** Unlike the location's own text, this keeps the whole key, in a form that can be typed back. */
  static String placeOf(Location location) {
    String name = Escapes.quote(location.name());
    return location.kind() == Kind.STORE
        ? "store " + name + ", key " + Escapes.quote(location.key())
        : "queue " + name + ", message " + location.key();
  }

  ObjectStore<Object> store() {
    return storage.store(name, Object.class);
  }

  ObjectQueue<Object> queue() {
    return storage.queue(name, Object.class);
  }

  long valueCount() {
    return kind == Kind.STORE ? store().size() : queue().size() + queue().deadLetters().count();
  }

  Optional<Value> get(String key) {
    return kind == Kind.STORE
        ? entry(store(), key)
        : messages().filter(m -> Long.toString(m.id()).equals(key)).findFirst().map(this::valueOf);
  }

  void forEach(Consumer<Value> action) {
    if (kind == Kind.STORE) {
      ObjectStore<Object> store = store();
      store.keys().forEachOrdered(key -> entry(store, key).ifPresent(action));
    } else {
      messages().map(this::valueOf).forEachOrdered(action);
    }
  }

  @Override
  public String toString() {
    return (kind == Kind.STORE ? "store " : "queue ") + Escapes.quote(name);
  }

  private Stream<QueuedMessage> messages() {
    return Stream.concat(queue().deadLetters(), queue().messages());
  }

  private Optional<Value> entry(ObjectStore<Object> store, String key) {
    Location location = new Location(kind, name, key);
    try {
      return store.getBytes(key).map(bytes -> new Value(location, bytes));
    } catch (UnreadableValueException damaged) {
      return Optional.of(new Value(location, null));
    }
  }

  private Value valueOf(QueuedMessage message) {
    Location location = new Location(kind, name, Long.toString(message.id()));
    return new Value(location, message.isDamaged() ? null : message.bytes());
  }
}
