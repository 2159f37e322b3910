package dev.pannier;

import dev.pannier.internal.Arguments;
import dev.pannier.internal.guard.ExpectedType;
import dev.pannier.internal.message.AtomicFiles;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

/**
 * Turns an object graph into one message, and a message back into an object graph.
 *
 * <p>A serializer from {@link Pannier#builder()} is immutable. One instance serves all threads, and
 * may be called again from the hooks and initializers that it runs. It never changes the value or
 * the bytes that it is given, keeps nothing from a failed call, and pins no class loader.
 *
 * <p>A null value is written and read like any other, so a result is null only if null was written.
 * Null in place of the bytes, the stream, the file or the type is an {@link
 * IllegalArgumentException}. Every other failure is a {@link SerializationException}.
 *
 * <p>Classes are loaded with the loader passed to the call, else the one {@linkplain
 * Pannier.Builder#classLoader configured}, else the thread's context loader. A result that is
 * {@link PostInitializable} is initialized before it is returned.
 *
 * <p>To implement this interface yourself, supply its four abstract methods.
 */
@NullUnmarked
@SuppressWarnings("TypeParameterUnusedInFormals") // The forms that take a Class are the safe ones.
public interface ObjectSerializer {

  /** Returns the message for {@code value}. */
  byte[] serialize(@Nullable Object value);

  /**
   * Writes the message for {@code value} as it is produced, flushes {@code out} and leaves it open.
   * After a failure the stream may hold the start of a message, which no reader accepts.
   */
  void serialize(@Nullable Object value, OutputStream out);

  /** Reads the message that fills {@code bytes}, loading classes with {@code loader} if given. */
  <T> T deserialize(byte[] bytes, @Nullable ClassLoader loader);

  /**
   * Reads the one message in {@code in}, loading classes with {@code loader} if given. The stream
   * is closed, also on failure.
   */
  <T> T deserialize(InputStream in, @Nullable ClassLoader loader);

  /** Reads the message that fills {@code bytes}. */
  default <T> T deserialize(byte[] bytes) {
    return deserialize(bytes, (ClassLoader) null);
  }

  /** Reads the one message in {@code in}. The stream is closed, also on failure. */
  default <T> T deserialize(InputStream in) {
    return deserialize(in, (ClassLoader) null);
  }

  /**
   * Reads a message that holds a {@code type} or null.
   *
   * @throws IncompatibleClassException if it holds anything else. Pannier's formats find that out
   *     before any code of the stored class runs.
   */
  default <T> T deserialize(byte[] bytes, Class<T> type) {
    return deserialize(bytes, type, null);
  }

  /** Like {@link #deserialize(byte[], Class)}, from a stream, which is closed. */
  default <T> T deserialize(InputStream in, Class<T> type) {
    return deserialize(in, type, null);
  }

  /** Like {@link #deserialize(byte[], Class)}, loading classes with {@code loader} if given. */
  default <T> T deserialize(byte[] bytes, Class<T> type, @Nullable ClassLoader loader) {
    return ExpectedType.cast(Arguments.notNull(type, "type"), deserialize(bytes, loader));
  }

  /** Like {@link #deserialize(byte[], Class, ClassLoader)}, from a stream, which is closed. */
  default <T> T deserialize(InputStream in, Class<T> type, @Nullable ClassLoader loader) {
    return ExpectedType.cast(Arguments.notNull(type, "type"), deserialize(in, loader));
  }

  /**
   * Like {@link #deserialize(byte[], Class, ClassLoader)}, and tells {@code listener} if the result
   * holds less than the message did, or came from a format other than the one being written.
   */
  default <T> T deserialize(
      byte[] bytes, Class<T> type, @Nullable ClassLoader loader, ReadListener listener) {
    return deserialize(bytes, type, loader);
  }

  /** Returns a deep copy of {@code value}: what writing it and reading it back would give. */
  default <T> T copy(T value) {
    return deserialize(serialize(value));
  }

  /**
   * Replaces {@code file} with the message for {@code value}. When this returns, the new content
   * survives a power cut. If it fails, or the process dies, the file is as it was or whole and new.
   * Pannier's serializers always add a checksum to a file.
   */
  default void writeFile(@Nullable Object value, Path file) {
    AtomicFiles.replace(Arguments.notNull(file, "file"), out -> serialize(value, out));
  }

  /** Reads the message in {@code file}. */
  default <T> T readFile(Path file) {
    return deserialize(AtomicFiles.open(Arguments.notNull(file, "file")));
  }

  /** Like {@link #deserialize(byte[], Class)}, from a file. */
  default <T> T readFile(Path file, Class<T> type) {
    Arguments.notNull(type, "type");
    return deserialize(AtomicFiles.open(Arguments.notNull(file, "file")), type);
  }
}
