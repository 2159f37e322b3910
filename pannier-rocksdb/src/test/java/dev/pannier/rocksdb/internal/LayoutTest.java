package dev.pannier.rocksdb.internal;

import static dev.pannier.rocksdb.internal.LayoutSample.LARGE;
import static dev.pannier.rocksdb.internal.LayoutSample.ODD_KEY;
import static dev.pannier.rocksdb.internal.LayoutSample.TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.rocksdb.DiskOptions;
import dev.pannier.rocksdb.DiskStorage;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueuedMessage;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StoreOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds every release to a directory that the first one wrote. Never replace {@code layout-1.zip}:
 * a new layout gets a new version, and a sample of its own from {@link LayoutSample}.
 */
final class LayoutTest {
  private static final HexFormat HEX = HexFormat.of();

  @TempDir Path stored;

  private final LayoutSample sample = new LayoutSample();
  private final AtomicReference<Instant> now = new AtomicReference<>(TIME);

  @BeforeEach
  void unpackSample() throws IOException {
    unpack(LayoutTest.class.getResourceAsStream("/layout-1.zip"), stored);
  }

  private static void unpack(InputStream archive, Path directory) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(archive)) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        Path file = directory.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
  }

  @Test
  void readsTheStoresWithTheirAgesAndExpiryTimes() {
    try (Storage storage = sample.open(stored, now::get)) {
      assertThat(storage.storeNames()).containsExactly("empty", "störe");
      ObjectStore<String> store =
          storage.store("störe", String.class, StoreOptions.defaults().maxEntries(4));
      assertThat(store.size()).isEqualTo(5);
      assertThat(store.getAll(store.keys().toList()))
          .isEqualTo(
              Map.of("oldest", "1", "brief", "3", "large", LARGE, "replaced", "4", ODD_KEY, "5"));

      now.set(TIME.plus(Duration.ofHours(1)));
      assertThat(store.size()).isEqualTo(4);
      store.put("new", "6");
      assertThat(store.keys()).containsExactly(ODD_KEY, "large", "new", "replaced");
    }
  }

  @Test
  void readsTheQueueWithItsLeasesAndDeadLetters() {
    try (Storage storage = sample.open(stored, now::get)) {
      ObjectQueue<String> queue = storage.queue("queue", String.class);
      assertThat(queue.size()).isEqualTo(5);
      assertThat(queue.messages().map(QueuedMessage::attempts)).containsExactly(1, 1, 0, 0, 0);
      QueuedMessage dead = queue.deadLetters().findFirst().orElseThrow();
      assertThat(dead).hasToString("message 2 of " + TIME + ", after 1 attempt(s)");
      assertThat(dead.deadSince()).contains(TIME);
      assertThat(dead.error()).contains("java.io.IOException: no röute");

      assertThat(drain(queue)).containsExactly("being polled", LARGE, "last");
      now.set(TIME.plusSeconds(1));
      assertThat(queue.retryDeadLetters()).isEqualTo(1);
      assertThat(drain(queue)).containsExactly("dead", "backing off", "being handled");
      storage.dropStore("störe");
    }
    assertThat(stored.resolve("values")).isEmptyDirectory();
  }

  private static Stream<String> drain(ObjectQueue<String> queue) {
    return Stream.generate(queue::poll).takeWhile(Optional::isPresent).map(Optional::get);
  }

  @Test
  void showsAReaderNoLessThanWasAcknowledgedBeforeAPowerCut() {
    assertThatThrownBy(() -> DiskStorage.openReadOnly(stored, sample))
        .hasMessageContaining("Open it for writing once");
    DiskOptions anyway = DiskOptions.defaults().readOnly(true).salvage(true);
    try (Storage reader = DiskStorage.open(stored, sample, anyway)) {
      assertThat(reader.queue("queue", String.class).size()).isEqualTo(3);
    }

    sample.open(stored, now::get).close();
    try (Storage reader = DiskStorage.openReadOnly(stored, sample)) {
      assertThat(reader.queue("queue", String.class).size()).isEqualTo(5);
    }
  }

  @Test
  void writesTheSameRowsAndFiles(@TempDir Path scratch) throws IOException {
    Path archive = scratch.resolve("today.zip");
    sample.write(scratch.resolve("live"), archive);
    unpack(Files.newInputStream(archive), scratch.resolve("today"));

    assertThat(contents(scratch.resolve("today")))
        .isEqualTo(contents(stored))
        .hasSizeGreaterThan(30);
  }

  private static Map<String, String> contents(Path path) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Directory directory = Directory.forWriting(path);
        Stream<Path> files = Files.list(directory.values())) {
      for (Path file : files.toList()) {
        contents.put("file " + file.getFileName(), Files.readString(file));
      }
      Database database = Database.open(directory, DiskOptions.defaults());
      database.scan(
          Keys.EMPTY,
          new byte[] {-1},
          at -> contents.put(HEX.formatHex(at.key()), HEX.formatHex(at.value())) == null);
      database.close(() -> {});
    }
    return contents;
  }
}
