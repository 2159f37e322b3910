package dev.pannier.rocksdb;

import static dev.pannier.rocksdb.Child.SERIALIZER;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.pannier.DamagedDataException;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.QueuedMessage;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageClosedException;
import dev.pannier.storage.StorageException;
import dev.pannier.storage.StorageOptions;
import dev.pannier.storage.UnreadableValueException;
import dev.pannier.storage.testkit.ManualClock;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
final class DiskFaultsTest {
  private static final byte[] LARGE = new byte[100_000];

  @TempDir Path directory;
  @TempDir Path scratch;

  private Storage open() {
    return DiskStorage.open(directory, SERIALIZER);
  }

  static final class SecondWriter {
    public static void main(String[] arguments) {
      try (Storage unused = DiskStorage.open(Path.of(arguments[0]), SERIALIZER)) {
        Child.report("opened");
      } catch (StorageException e) {
        Child.report(e.getMessage());
      }
    }
  }

  @Test
  void refusesASecondWriterHereAndInAnotherProcess() throws Exception {
    try (Storage first = open()) {
      assertThatThrownBy(() -> DiskStorage.open(directory.resolve("values/.."), SERIALIZER))
          .isInstanceOf(StorageException.class)
          .hasMessageContaining("is already open for writing");
      try (Child child = new Child(scratch, List.of(), SecondWriter.class, directory)) {
        assertThat(child.awaitExit(0))
            .singleElement()
            .asString()
            .contains("already open for writing");
      }
      first.store("s", String.class).put("k", "still works");
    }
    try (Storage next = open()) {
      assertThat(next.store("s", String.class).get("k")).contains("still works");
    }
  }

  @Test
  void refusesALayoutThatItDoesNotKnow() throws IOException {
    open().close();
    Path layout = directory.resolve("pannier-layout");
    assertThat(layout).hasContent("1");
    Files.writeString(layout, "2\r\n");
    assertThatThrownBy(this::open)
        .hasMessage(
            directory
                + " has layout version 2, but this Pannier knows only version 1. Upgrade Pannier");
    assertThatThrownBy(() -> DiskStorage.openReadOnly(scratch, SERIALIZER))
        .hasMessageContaining("holds no storage");
    assertThat(scratch).isEmptyDirectory();
    assertThatThrownBy(() -> DiskStorage.open(layout, SERIALIZER))
        .hasMessageEndingWith("is not a directory");
  }

  @Test
  void takesAMissingDatabaseForDamageAndKeepsTheValueFiles() {
    try (Storage storage = open()) {
      storage.store("s", byte[].class).put("k", LARGE);
    }
    org.assertj.core.util.Files.delete(directory.resolve("rocksdb").toFile());
    assertThatThrownBy(this::open).hasMessageStartingWith("Could not open");
    assertThat(directory.resolve("values")).isNotEmptyDirectory();
  }

  @Test
  void refusesADirectoryWhoseLogWasDeleted() throws Exception {
    dieInHandler();
    Files.delete(onlyFile(directory.resolve("rocksdb"), ".log"));

    assertThatThrownBy(this::open).hasMessageContaining("has no .log file");
    assertThatThrownBy(() -> DiskStorage.openReadOnly(directory, SERIALIZER))
        .hasMessageContaining("has no .log file");
    DiskStorage.open(directory, SERIALIZER, DiskOptions.defaults().salvage(true)).close();
    open().close();
  }

  /** Is killed while its first log is becoming a table, and its second has changes too. */
  static final class DiesInFlush {
    static final int ENTRIES = 450;

    public static void main(String[] arguments) throws Exception {
      Path directory = Path.of(arguments[0]);
      DiskOptions options = DiskOptions.defaults().sync(Boolean.parseBoolean(arguments[1]));
      ObjectStore<byte[]> store =
          DiskStorage.open(directory, SERIALIZER, options).store("s", byte[].class);
      // Writing to a pipe that nobody reads never ends.
      ProcessBuilder pipes =
          new ProcessBuilder("mkfifo").directory(directory.resolve("rocksdb").toFile());
      IntStream.range(0, 40)
          .forEach(i -> pipes.command().add(String.format(Locale.ROOT, "%06d.sst", i)));
      pipes.start().waitFor();
      IntStream.range(0, ENTRIES).forEach(i -> store.put("k" + i, new byte[50_000]));
      Child.report("written");
      System.in.readAllBytes();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void refusesADirectoryThatLacksEitherOfTwoLogs(boolean sync) throws Exception {
    try (Child child = new Child(scratch, List.of(), DiesInFlush.class, directory, sync)) {
      child.awaitLine("written");
    }
    Path database = directory.resolve("rocksdb");
    filesOf(database, ".sst").forEach(pipe -> pipe.toFile().delete());
    assertThat(filesOf(database, ".log")).hasSize(2);

    for (Path log : filesOf(database, ".log")) {
      Path aside = Files.move(log, scratch.resolve("aside"));
      String message = log.getFileName() + " is missing, and held changes that were acknowledged";
      assertThatThrownBy(this::open).hasMessageContaining(message);
      assertThatThrownBy(() -> DiskStorage.openReadOnly(directory, SERIALIZER))
          .hasMessageContaining(message);
      Files.move(aside, log);
    }

    Path roster = database.resolve("pannier-logs");
    byte[] beforeRecovery = Files.readAllBytes(roster);
    open().close();
    // As if killed once the logs had become a table, and before that was noted.
    Files.write(roster, beforeRecovery);
    DiskStorage.openReadOnly(directory, SERIALIZER).close();
    try (Storage storage = open()) {
      assertThat(storage.store("s", byte[].class).size()).isEqualTo(DiesInFlush.ENTRIES);
    }
  }

  @Test
  void refusesADirectoryThatHasOnlyASpentLogUntilItIsSalvaged() throws Exception {
    open().close();
    Path database = directory.resolve("rocksdb");
    Path spent = onlyFile(database, ".log");
    byte[] content = Files.readAllBytes(spent);
    dieInHandler();
    Files.delete(onlyFile(database, ".log"));
    Files.write(spent, content);

    assertThatThrownBy(this::open).hasMessageContainingAll(".log is missing", "salvage(true)");
    DiskStorage.open(directory, SERIALIZER, DiskOptions.defaults().salvage(true)).close();
    open().close();
  }

  @Test
  void opensWhateverAPowerCutLeftOfTheListOfLogs() throws IOException {
    open().close();
    for (byte[] left : List.of(new byte[0], new byte[9], new byte[] {'9', '9', -1})) {
      Files.write(directory.resolve("rocksdb/pannier-logs"), left);
      assertThatNoException().isThrownBy(() -> open().close());
    }
  }

  /** Runs under a limit on the size of files, which acts as a full disk does. */
  static final class FullDisk {
    public static void main(String[] arguments) {
      try (Storage storage = DiskStorage.open(Path.of(arguments[0]), SERIALIZER)) {
        ObjectStore<byte[]> store = storage.store("s", byte[].class);
        Child.report("" + catchThrowable(() -> store.put("file", new byte[30 << 20])));
        store.put("k", new byte[1]);
        ObjectQueue<String> full =
            storage.queue("full", String.class, QueueOptions.defaults().capacity(1));
        full.put("only");
        ObjectQueue<String> empty = storage.queue("empty", String.class);
        List<CompletableFuture<Throwable>> waiting =
            List.of(start(() -> full.put("more")), start(() -> empty.poll(Duration.ofDays(1))));
        Map<String, byte[]> rows = new HashMap<>();
        IntStream.range(0, 500).forEach(i -> rows.put("row" + i, new byte[60_000]));
        Child.report("" + catchThrowable(() -> store.putAll(rows)));
        Child.report("" + catchThrowable(() -> storage.queue("q", String.class).put("refused")));
        Child.report(store.size() + " " + store.get("k").orElseThrow().length);
        waiting.forEach(failure -> Child.report("" + failure.join()));
      }
    }

    private static CompletableFuture<Throwable> start(ThrowingCallable call) {
      CompletableFuture<Throwable> failure = new CompletableFuture<>();
      Thread thread = new Thread(() -> failure.complete(catchThrowable(call)));
      thread.start();
      await().forever().until(() -> thread.getState() == Thread.State.TIMED_WAITING);
      return failure;
    }
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void reportsAFailedWriteAndKeepsWhatWasAcknowledged() throws Exception {
    // 24 MiB, which leaves room to unpack RocksDB.
    List<String> limit = List.of("bash", "-c", "ulimit -f 24576 && exec \"$@\"", "bash");
    try (Child child = new Child(scratch, limit, FullDisk.class, directory)) {
      List<String> lines = child.awaitExit(0);
      assertThat(lines.get(0)).contains("StorageException: Could not write", "nothing was changed");
      assertThat(List.of(lines.get(1), lines.get(2), lines.get(4), lines.get(5)))
          .allSatisfy(line -> assertThat(line).contains("Could not write", "open it again"));
      assertThat(lines.get(3)).isEqualTo("1 1");
    }
    assertThat(directory.resolve("values")).isEmptyDirectory();
    try (Storage storage = open()) {
      ObjectStore<byte[]> store = storage.store("s", byte[].class);
      store.put("again", LARGE);
      assertThat(store.keys()).containsExactly("again", "k");
    }
  }

  static final class DiesInHandler {
    public static void main(String[] arguments) {
      Storage storage = DiskStorage.open(Path.of(arguments[0]), SERIALIZER);
      ObjectQueue<String> queue = storage.queue("q", String.class);
      for (String message : List.of("first", "second", "third")) {
        queue.put(message);
      }
      queue.receive(ZERO, message -> Runtime.getRuntime().halt(9));
    }
  }

  private void dieInHandler() throws Exception {
    try (Child child = new Child(scratch, List.of(), DiesInHandler.class, directory)) {
      child.awaitExit(9);
    }
  }

  @Test
  void countsADeathInTheHandlerBacksOffAndGivesUp() throws Exception {
    ManualClock clock = new ManualClock();
    dieInHandler();
    StorageOptions options = StorageOptions.defaults().clock(clock);
    QueueOptions twice = QueueOptions.defaults().maxAttempts(2);

    try (Storage storage =
        DiskStorage.open(directory, SERIALIZER, DiskOptions.defaults(), options)) {
      ObjectQueue<String> queue = storage.queue("q", String.class, twice);
      assertThat(queue.messages().map(QueuedMessage::attempts)).containsExactly(1, 0, 0);
      assertThat(queue.poll()).contains("second");
      clock.advance(Duration.ofHours(1));
      assertThat(queue.peek()).contains("first");
      assertThatThrownBy(() -> queue.receive(ZERO, message -> storage.close()))
          .isInstanceOf(StorageClosedException.class);
    }
    clock.advance(Duration.ofSeconds(2));
    try (Storage storage =
        DiskStorage.open(directory, SERIALIZER, DiskOptions.defaults(), options)) {
      ObjectQueue<String> queue = storage.queue("q", String.class, twice);
      assertThat(queue.poll()).contains("third");
      QueuedMessage dead = queue.deadLetters().findFirst().orElseThrow();
      assertThat(dead.attempts()).isEqualTo(2);
      assertThat(dead.error().orElseThrow()).contains("its process died");
    }
  }

  @Test
  void dropsWhatFollowsDamageInTheLogOnlyOnRequest() throws Exception {
    dieInHandler();
    change(onlyFile(directory.resolve("rocksdb"), ".log"), "second");
    // It would mend so recent a change.
    Files.deleteIfExists(directory.resolve("rocksdb/pannier-mirror"));

    assertThatThrownBy(this::open).hasMessageContaining("DiskOptions.salvage(true)");
    try (Storage storage =
        DiskStorage.open(directory, SERIALIZER, DiskOptions.defaults().salvage(true))) {
      ObjectQueue<String> queue = storage.queue("q", String.class);
      assertThat(queue.size()).isEqualTo(1);
      assertThat(queue.poll()).contains("first");
    }
  }

  @Test
  void reportsADamagedOrMissingValueFile() throws IOException {
    try (Storage storage = open()) {
      ObjectQueue<String> queue = storage.queue("q", String.class);
      queue.putAll(List.of("large".repeat(20_000), "small"));
      Path file = onlyFile(directory.resolve("values"), "");
      change(file, "large");
      assertThat(queue.poll()).contains("small");
      assertThat(queue.deadLetters()).singleElement().matches(QueuedMessage::isDamaged);
      assertThat(file).exists();
      storage.dropQueue("q");

      ObjectStore<byte[]> store = storage.store("s", byte[].class);
      store.put("k", LARGE);
      Files.delete(onlyFile(directory.resolve("values"), ""));
      assertThatThrownBy(() -> store.getBytes("k"))
          .isInstanceOf(UnreadableValueException.class)
          .hasCauseInstanceOf(DamagedDataException.class);
      assertThat(store.remove("k")).isTrue();
    }
  }

  @Test
  void reportsADamagedTableByKeyAndReadsTheRest() throws IOException {
    Map<String, byte[]> values = new TreeMap<>();
    LongStream.range(100, 200).forEach(i -> values.put("k" + i, KillLoad.value(i)));
    try (Storage storage = open()) {
      storage.store("s", byte[].class).putAll(values);
    }
    Path table = onlyFile(directory.resolve("rocksdb"), ".sst");
    flip(table, (int) Files.size(table) / 2);

    try (Storage storage = open()) {
      List<UnreadableValueException> damaged = new ArrayList<>();
      Map<String, byte[]> read =
          storage.store("s", byte[].class).getAll(values.keySet(), damaged::add);
      assertThat(damaged).hasSizeBetween(1, 20).hasSize(100 - read.size());
      read.forEach((key, value) -> assertThat(value).isEqualTo(values.get(key)));
    }
  }

  private static Path onlyFile(Path parent, String suffix) {
    List<Path> files = filesOf(parent, suffix);
    assertThat(files).hasSize(1);
    return files.get(0);
  }

  private static List<Path> filesOf(Path parent, String suffix) {
    File[] files = parent.toFile().listFiles((unused, name) -> name.endsWith(suffix));
    return Stream.of(files).map(File::toPath).toList();
  }

  private static void change(Path file, String text) throws IOException {
    flip(file, Files.readString(file, java.nio.charset.StandardCharsets.ISO_8859_1).indexOf(text));
  }

  private static void flip(Path file, int offset) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[offset] ^= 1;
    Files.write(file, bytes);
  }
}
