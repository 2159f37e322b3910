package dev.pannier.storage;

import dev.pannier.IncompatibleClassException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Objects by string key. Values are copied in and out, and are never null. A key is any string of
 * up to 16,384 characters. An expired entry is absent for every method.
 *
 * <p>When a call that changes the store returns, the change is as durable as the storage promises.
 * If it throws a {@link StorageException}, the change may or may not have been made.
 *
 * @param <T> the type of the values
 */
public interface ObjectStore<T> {

  /** Returns the store's name. */
  String name();

  /**
   * Returns the key's value.
   *
   * @throws UnreadableValueException if it cannot be read. The entry stays as it is.
   */
  Optional<T> get(String key);

  /**
   * Returns the values of those keys that have one, in the order of the keys. Each is read by
   * itself, so a write may come in between.
   *
   * @throws UnreadableValueException if one cannot be read
   */
  default Map<String, T> getAll(Collection<String> keys) {
    return getAll(
        keys,
        unreadable -> {
          throw unreadable;
        });
  }

  /** Like {@link #getAll(Collection)}, but reports and leaves out values that cannot be read. */
  Map<String, T> getAll(Collection<String> keys, Consumer<UnreadableValueException> onUnreadable);

  /**
   * Returns the key's serialized value, which needs none of its classes.
   *
   * @throws UnreadableValueException if the storage's own checksum shows it to be damaged
   */
  Optional<byte[]> getBytes(String key);

  /** Returns whether the key has a value, readable or not. */
  boolean contains(String key);

  /** Sets the key's value, in place of any other. */
  void put(String key, T value);

  /** Like {@link #put(String, Object)}, with a time to live in place of the store's. */
  void put(String key, T value, Duration timeToLive);

  /**
   * Sets several values. If one cannot be serialized, none is set. On the heap and on disk they are
   * committed together; in a cluster, a failure may leave some of them set.
   */
  void putAll(Map<String, ? extends T> values);

  /** Sets the key's value unless it has one, and returns whether it did. */
  boolean putIfAbsent(String key, T value);

  /**
   * Replaces the key's value with a function of it, atomically, and returns the new value. Null
   * stands for no value, both as the argument and as the result.
   *
   * <p>No lock is held while the function runs. If another write to the key comes first, the
   * function runs again with the newer value, so it should have no other effects. The entry keeps
   * its expiry time, unless the store has a time to live, which starts again.
   *
   * @throws UnreadableValueException if the present value cannot be read
   * @throws IncompatibleClassException if it has a field that the class lacks and has not retired,
   *     which writing back would erase. The entry stays as it is.
   */
  Optional<T> update(String key, Function<@Nullable T, ? extends @Nullable T> function);

  /** Removes the key's value, readable or not, and returns whether there was one. */
  boolean remove(String key);

  /** Removes every entry. */
  void clear();

  /** Returns the number of entries. */
  long size();

  /** Returns all keys, as {@link #keys(String)} does. */
  default Stream<String> keys() {
    return keys("");
  }

  /**
   * Returns the keys that start with {@code prefix}, fetched as the stream is consumed. The store
   * may change meanwhile: a key that is there throughout comes once. The stream needs no closing.
   * Keys come in {@link String} order, except in a cluster.
   */
  Stream<String> keys(String prefix);

  /**
   * Writes every value again in the format and compression that the serializer now writes, while
   * the store stays in use. Entries keep their expiry time and their age, and a newer value is
   * never overwritten. Each new form is read back and compared before it replaces the old.
   *
   * <p>A value that cannot be read or written, that would lose a field or that fails the comparison
   * stays as it is, and is reported. A rewrite may be interrupted, and run again.
   */
  RewriteReport rewrite(RewriteOptions options);
}
