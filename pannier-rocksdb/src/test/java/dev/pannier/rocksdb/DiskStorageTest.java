package dev.pannier.rocksdb;

import static dev.pannier.rocksdb.Child.SERIALIZER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.storage.Location;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.RewriteOptions;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageClosedException;
import dev.pannier.storage.StorageListener;
import dev.pannier.storage.StorageOptions;
import dev.pannier.storage.StoreOptions;
import dev.pannier.storage.testkit.ManualClock;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
final class DiskStorageTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final byte[] LARGE = new byte[100_000];

  @TempDir Path directory;

  private final ManualClock clock = new ManualClock();

  private Storage open(DiskOptions disk) {
    return DiskStorage.open(directory, SERIALIZER, disk, StorageOptions.defaults().clock(clock));
  }

  private Storage open() {
    return open(DiskOptions.defaults());
  }

  @Test
  void keepsOrderAgesAndExpiryTimesAcrossRestarts() {
    try (Storage storage = open()) {
      ObjectStore<Integer> store = storage.store("s", Integer.class);
      store.put("z", 1);
      store.put("a", 1);
      store.put("brief", 1, MINUTE);
      storage.queue("q", Integer.class).putAll(List.of(1, 2));
      storage.store("dropped", Integer.class).put("k", 1);
      storage.dropStore("dropped");
    }
    clock.advance(MINUTE);
    try (Storage storage = open()) {
      assertThat(storage.storeNames()).containsExactly("s");
      ObjectStore<Integer> two =
          storage.store("s", Integer.class, StoreOptions.defaults().maxEntries(2));
      assertThat(two.size()).isEqualTo(2);
      two.put("m", 1);
      assertThat(two.keys()).containsExactly("a", "m");
      ObjectQueue<Integer> queue = storage.queue("q", Integer.class);
      queue.put(3);
      assertThat(queue.receiveAll(9, MINUTE, all -> assertThat(all).containsExactly(1, 2, 3)))
          .isEqualTo(3);
    }
  }

  @Test
  void keepsAMessageWhosePollDidNotEnd() {
    AtomicReference<Runnable> whileReading = new AtomicReference<>();
    StorageListener hook =
        new StorageListener() {
          @Override
          public void otherFormatRead(Location location, String format) {
            whileReading.get().run();
          }
        };
    ObjectSerializer java = Pannier.builder().format("java").build();
    try (Storage storage =
        DiskStorage.open(
            directory, java, DiskOptions.defaults(), StorageOptions.defaults().listener(hook))) {
      ObjectQueue<Integer> queue = storage.queue("q", Integer.class);
      storage.withSerializer(SERIALIZER).queue("q", Integer.class).put(1);
      queue.putAll(List.of(2, 3));
      whileReading.set(
          () -> {
            queue.poll();
            storage.close();
          });
      assertThatThrownBy(queue::poll).isInstanceOf(StorageClosedException.class);
    }
    try (Storage storage = DiskStorage.open(directory, java)) {
      ObjectQueue<Integer> queue = storage.queue("q", Integer.class);
      assertThat(queue.size()).isEqualTo(2);
      assertThat(List.of(queue.poll(), queue.poll()))
          .containsExactly(Optional.of(1), Optional.of(3));
    }
  }

  @Test
  void deletesAValueFileHoweverItsValueGoes() {
    try (Storage storage = open()) {
      ObjectStore<byte[]> store =
          storage.store("s", byte[].class, StoreOptions.defaults().maxEntries(1));
      ObjectQueue<byte[]> queue = storage.queue("q", byte[].class);
      Storage compressing =
          storage.withSerializer(Pannier.builder().compression("deflate").build());
      for (Runnable removal :
          List.<Runnable>of(
              () -> {
                store.put("k", new byte[1]);
                queue.poll();
              },
              () -> {
                store.put("evicts", new byte[1]);
                queue.clear();
              },
              () -> compressing.rewrite(RewriteOptions.defaults()),
              () -> {
                storage.dropStore("s");
                storage.dropQueue("q");
              })) {
        store.put("k", LARGE);
        assertThat(store.putIfAbsent("k", LARGE)).isFalse();
        queue.put(LARGE);
        assertThat(directory.resolve("values").toFile().list()).hasSize(2);
        removal.run();
        assertThat(directory.resolve("values")).isEmptyDirectory();
      }
    }
  }

  @Test
  void givesBackTheSpaceOfExpiredEntriesUnasked() {
    try (Storage storage = open(DiskOptions.defaults().sync(false))) {
      ObjectStore<byte[]> store = storage.store("s", byte[].class);
      for (int i = 0; i < 3000; i++) {
        store.put("k" + i, KillLoad.value(i), MINUTE);
      }
      assertThat(bytesOnDisk()).isGreaterThan(10_000_000);
      clock.advance(MINUTE);
      awaitSpace();
    }
  }

  @Test
  void givesBackTheSpaceThatAnEarlierProcessFreed() {
    DiskOptions unsynced = DiskOptions.defaults().sync(false);
    try (Storage storage = open(unsynced)) {
      for (int i = 0; i < 3000; i++) {
        storage.store("s", byte[].class).put("k" + i, KillLoad.value(i));
      }
    }
    try (Storage storage = open(unsynced)) {
      storage.dropStore("s");
    }
    try (Storage unused = open(unsynced)) {
      awaitSpace();
    }
  }

  private void awaitSpace() {
    await().forever().until(() -> bytesOnDisk() <= 200_000);
  }

  @Test
  void showsAReaderTheHeadOfAQueueThatHasMovedOn() {
    try (Storage writer = open()) {
      ObjectQueue<byte[]> live = writer.queue("q", byte[].class);
      live.putAll(List.of(LARGE, LARGE, new byte[3]));
      try (Storage reader = open(DiskOptions.defaults().readOnly(true))) {
        live.receiveAll(2, MINUTE, handled -> {});

        ObjectQueue<byte[]> queue = reader.queue("q", byte[].class);
        assertThat(queue.peek()).contains(new byte[3]);
        assertThat(queue.size()).isEqualTo(1);
      }
    }
  }

  @Test
  void aReaderMovesOnToWhatAWriterLeftWhenItClosed() {
    Storage writer = open();
    ObjectStore<byte[]> live = writer.store("s", byte[].class);
    live.putAll(Map.of("replaced", LARGE, "removed", LARGE, "small", new byte[1]));
    try (Storage reader = open(DiskOptions.defaults().readOnly(true))) {
      live.put("replaced", new byte[70_000]);
      live.remove("removed");
      writer.close();

      ObjectStore<byte[]> store = reader.store("s", byte[].class);
      assertThat(store.get("replaced").orElseThrow()).hasSize(70_000);
      assertThat(store.get("removed")).isEmpty();
      assertThat(store.size()).isEqualTo(2);
    }
  }

  @Test
  void looksAtALiveDirectoryAndChangesNothing() {
    try (Storage writer = open()) {
      ObjectStore<byte[]> live = writer.store("s", byte[].class);
      live.putAll(Map.of("small", new byte[1], "replaced", LARGE, "removed", LARGE));
      live.put("brief", new byte[1], MINUTE);
      writer.queue("q", String.class).put("waiting");
      Map<File, Long> before = files();

      try (Storage reader = open(DiskOptions.defaults().readOnly(true))) {
        ObjectStore<byte[]> store = reader.store("s", byte[].class);
        ObjectQueue<String> queue = reader.queue("q", String.class);
        assertThat(store.size()).isEqualTo(4);
        assertThat(queue.peek()).contains("waiting");
        assertThat(reader.store("none", String.class).size()).isZero();
        assertThat(reader.storeNames()).containsExactly("s");
        for (Runnable change :
            List.<Runnable>of(() -> store.put("k", LARGE), store::clear, queue::poll)) {
          assertThatThrownBy(change::run).hasMessageContaining("was opened read-only");
        }
        assertThat(files()).isEqualTo(before);

        clock.advance(MINUTE);
        assertThat(store.size()).isEqualTo(3);
        live.put("replaced", new byte[70_000]);
        live.remove("removed");
        assertThat(store.get("replaced").orElseThrow()).hasSize(70_000);
        assertThat(store.get("removed")).isEmpty();
      }
    }
  }

  @Test
  void missesNothingWhileTheWriterFlushesItsLog() throws Exception {
    try (Storage writer = open(DiskOptions.defaults().sync(false))) {
      ObjectStore<byte[]> live = writer.store("s", byte[].class);
      AtomicInteger written = new AtomicInteger();
      CompletableFuture<Void> writing =
          CompletableFuture.runAsync(
              () -> {
                while (written.get() < 8000) {
                  live.put("k" + written.get(), new byte[50_000]);
                  written.incrementAndGet();
                }
              });
      do {
        int before = written.get();
        try (Storage reader = DiskStorage.openReadOnly(directory, SERIALIZER)) {
          ObjectStore<byte[]> store = reader.store("s", byte[].class);
          assertThat(store.keys().count()).isGreaterThanOrEqualTo(before).isEqualTo(store.size());
        }
      } while (!writing.isDone());
      writing.get();
    }
  }

  private Map<File, Long> files() {
    Map<File, Long> sizes = new HashMap<>();
    for (String part : List.of(".", "rocksdb", "values")) {
      for (File file : directory.resolve(part).toFile().listFiles(File::isFile)) {
        sizes.put(file, file.length());
      }
    }
    return sizes;
  }

  private long bytesOnDisk() {
    return files().values().stream().mapToLong(size -> size).sum();
  }
}
