package dev.pannier.benchmarks.storage;

import static java.util.Objects.requireNonNull;

import com.squareup.tape2.QueueFile;
import dev.pannier.ObjectSerializer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Tape at its best: Pannier's serializer outside the lock, and no wiping of removed messages. */
final class TapeQueue implements Subject {
  private final QueueFile file;
  private final ObjectSerializer serializer;

  TapeQueue(Path directory, ObjectSerializer serializer, List<Object> backlog) throws IOException {
    this.file = new QueueFile.Builder(directory.resolve("tape").toFile()).zero(false).build();
    this.serializer = serializer;
    for (Object message : backlog) {
      add(serializer.serialize(message));
    }
  }

  @Override
  public Object transact(String key, Object value) throws IOException {
    add(serializer.serialize(value));
    return serializer.deserialize(take());
  }

  private synchronized void add(byte[] message) throws IOException {
    file.add(message);
  }

  private synchronized byte[] take() throws IOException {
    byte[] message = requireNonNull(file.peek());
    file.remove();
    return message;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
