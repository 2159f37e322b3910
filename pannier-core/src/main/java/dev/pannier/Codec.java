package dev.pannier;

import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;

/**
 * Writes and reads one class in the native format, in place of its fields.
 *
 * <p>Objects passed to {@code writeObject} are part of the same graph: they stay shared, need not
 * be {@code Serializable}, and must be allowed. Whatever {@link #read} leaves unread is skipped, so
 * a later version may append data. A codec is called by many threads at once, and must not keep the
 * stream that it is given.
 *
 * @see Pannier.Builder#codec
 * @see Pannier.Builder#codecForSubclasses
 */
public interface Codec<T> {

  /** Writes {@code value}, which is never null. */
  void write(T value, ObjectOutput out) throws IOException;

  /** Reads what {@link #write} wrote. */
  T read(ObjectInput in) throws IOException, ClassNotFoundException;
}
