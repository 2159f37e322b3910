package dev.pannier.rocksdb.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.ObjectSerializer;
import dev.pannier.rocksdb.DiskOptions;
import dev.pannier.rocksdb.DiskStorage;
import dev.pannier.storage.Location;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageListener;
import dev.pannier.storage.StorageOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a directory with every kind of row, as a power cut leaves it: some changes are in a table,
 * some in the log, and the last only in the log's mirror. Its values are plain text, so that it
 * depends on no format.
 */
final class LayoutSample implements ObjectSerializer {
  static final Instant TIME = Instant.parse("2027-01-01T00:00:00Z");
  static final String LARGE = "large".repeat(14_000);
  static final String ODD_KEY = "\u0000é€😀\ud800";

  private static final String POLLED = "being polled";

  private Runnable whilePolling = () -> {};

  /** Writes the sample of a new layout version. Arguments: an empty directory, and the archive. */
  public static void main(String[] arguments) throws IOException {
    new LayoutSample().write(Path.of(arguments[0]), Path.of(arguments[1]));
  }

  Storage open(Path directory, InstantSource clock) {
    StorageListener silent =
        new StorageListener() {
          @Override
          public void deadLettered(Location location, int attempts, String error) {}
        };
    StorageOptions options = StorageOptions.defaults().clock(clock).listener(silent);
    return DiskStorage.open(directory, this, DiskOptions.defaults(), options);
  }

  void write(Path directory, Path archive) {
    try (Storage storage = open(directory, () -> TIME)) {
      ObjectStore<String> store = storage.store("störe", String.class);
      store.put("oldest", "1");
      store.put("replaced", LARGE);
      store.put("removed", "2");
      store.put("brief", "3", Duration.ofHours(1));
      store.put("large", LARGE);
      storage.store("empty", String.class);

      ObjectQueue<String> queue = storage.queue("queue", String.class);
      queue.putAll(List.of("done", "dead", "backing off", "being handled", POLLED));
      queue.poll();
      fail(storage.queue("queue", String.class, QueueOptions.defaults().maxAttempts(1)));
      fail(queue);
    }
    try (Storage storage = open(directory, () -> TIME)) {
      ObjectStore<String> store = storage.store("störe", String.class);
      store.put("replaced", "4");
      store.remove("removed");
      store.put(ODD_KEY, "5");

      ObjectQueue<String> queue = storage.queue("queue", String.class);
      whilePolling =
          () -> {
            queue.putAll(List.of(LARGE, "last"));
            archive(directory, archive);
          };
      queue.receive(ZERO, message -> queue.poll());
    }
  }

  private static void fail(ObjectQueue<String> queue) {
    assertThatThrownBy(
            () ->
                queue.receive(
                    ZERO,
                    message -> {
                      throw new IOException("no röute");
                    }))
        .isInstanceOf(IOException.class);
  }

  private static void archive(Path directory, Path archive) {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive));
        Stream<Path> files = Files.walk(directory)) {
      boolean mirrored = Files.exists(directory.resolve("rocksdb").resolve(LogMirror.FILE));
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String name = directory.relativize(file).toString().replace('\\', '/');
        if (!name.matches("rocksdb/(LOG|LOCK|OPTIONS).*|pannier-lock")) {
          byte[] bytes = Files.readAllBytes(file);
          int lost = mirrored && name.endsWith(".log") ? 50 : 0;
          zip.putNextEntry(new ZipEntry(name));
          zip.write(Arrays.copyOf(bytes, bytes.length - lost));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public byte[] serialize(Object value) {
    return ((String) value).getBytes(UTF_8);
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T> T deserialize(byte[] bytes, ClassLoader loader) {
    String text = new String(bytes, UTF_8);
    if (text.equals(POLLED)) {
      whilePolling.run();
    }
    return (T) text;
  }

  @Override
  public void serialize(Object value, OutputStream out) {
    throw new UnsupportedOperationException();
  }

  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public <T> T deserialize(InputStream in, ClassLoader loader) {
    throw new UnsupportedOperationException();
  }
}
