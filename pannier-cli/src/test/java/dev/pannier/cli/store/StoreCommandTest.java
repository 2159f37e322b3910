package dev.pannier.cli.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.cli.Javac;
import dev.pannier.cli.Run;
import dev.pannier.inspect.Envelope;
import dev.pannier.rocksdb.DiskOptions;
import dev.pannier.rocksdb.DiskStorage;
import dev.pannier.spi.Limits;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageListener;
import dev.pannier.storage.StorageOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands on real directories, with classes that only --class-path can reach. */
final class StoreCommandTest {
  private static final String ORDER =
      """
      package shop;

      import java.io.Serializable;
      import java.util.*;

      abstract class Base {}

      record Line(String product) implements Serializable {}

      enum State { OPEN }

      interface Marker {}

      class Rules {
        static Comparator<String> byLength() {
          return (Comparator<String> & Serializable) (a, b) -> a.length() - b.length();
        }
      }

      public class Order extends Base implements Serializable {
        private static final long serialVersionUID = 1;
        String id;
        Line[][] lines = {{new Line("pump ".repeat(100))}};
        State state = State.OPEN;
        int[] codes = {1, 2};
        Class<?> kind = Marker.class;
        Set<String> tags = new TreeSet<>(Rules.byLength());
        String note = "fragile";

        public Order(String id) { this.id = id; }

        public String toString() { return id + " " + lines[0][0].product().length(); }
      }
      """;

  private static final List<String> STORED_CLASSES =
      List.of("shop.Line", "shop.Marker", "shop.Order", "shop.Rules", "shop.State");

  private static Path classes;
  private static Path classesWithoutNote;
  private static URLClassLoader loader;

  @TempDir Path directory;

  @BeforeAll
  static void compileApplication(@TempDir Path root) throws IOException {
    classes = Javac.compile(root.resolve("one"), "Order", ORDER, "");
    classesWithoutNote =
        Javac.compile(root.resolve("two"), "Order", ORDER.replaceFirst("String note.*", ""), "");
    loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
  }

  @AfterAll
  static void closeLoader() throws IOException {
    loader.close();
  }

  @Test
  void lookingWorksWhileTheApplicationRunsAndChangesNothing() throws Exception {
    try (Storage storage = open(writer("pannier"))) {
      fill(storage);
      Map<Path, String> before = files();

      assertThat(run("list").output())
          .isEqualToNormalizingNewlines(
              """
              | Kind  | Name   | Size | Dead letters |
              | ----- | ------ | ---: | -----------: |
              | store | orders |    2 |              |
              | queue | jobs   |    1 |            1 |
              """);
      assertThat(run("list", "orders").output()).isEqualTo("o-1\no-2\n");
      assertThat(run("list", "orders", "--prefix", "o-2").output()).isEqualTo("o-2\n");
      assertThat(run("list", "jobs").output()).hasLineCount(2).contains("\tqueued\t");
      assertThat(run("list", "jobs", "--dead-letters").output())
          .matches("\\d+\tdead\t\\S+Z\t1\t.*IllegalStateException.*\n")
          .doesNotContain("\u001B");
      assertThat(run("get", "orders", "o-1").output()).contains("\"id\": \"o-1\"", "shop.Order");
      assertThat(run("get", "orders", "o-1", "--sizes").output()).contains("shop.Line.product");
      assertThat(run("get", "jobs", deadLetterId()).output()).contains("\"j-1\"");
      assertThat(Base64.getMimeDecoder().decode(run("get", "orders", "o-1", "--base64").output()))
          .isEqualTo(storage.store("orders", Object.class).getBytes("o-1").orElseThrow());
      assertThat(run("verify").output()).isEqualTo("Values checked: 4. No faults found.\n");
      assertThat(run("classes").output()).contains("shop.Order");
      assertThat(run("migrate", "--compression", "zstd", "--dry-run").output())
          .contains("store \"orders\": 2 to rewrite");
      assertThat(run("list", "Orders").error(1))
          .isEqualTo(
              "There is no store or queue \"Orders\". The directory has store \"orders\", queue \"jobs\"");

      assertThat(files()).isEqualTo(before);
      run("migrate", "--compression", "zstd").error(1);
      run("retry", "jobs", "--all").error(1);
    }
  }

  @Test
  void anyKeyIsListedOnOneLineAndCanBeTypedBack() {
    List<String> keys =
        List.of(
            "",
            " a",
            "\"a\"",
            "-x",
            "a",
            "a\nb",
            "a\\n",
            "\u001B[2J",
            "\u00E9",
            "\u202E",
            "\uD800");
    try (Storage storage = open(writer("pannier"))) {
      for (int i = 0; i < keys.size(); i++) {
        storage.store("odd\tname", Integer.class).put(keys.get(i), i);
      }
    }
    String name = "\"odd\\tname\"";

    List<String> listed = run("list", name).output().lines().toList();

    assertThat(run("list").output()).contains(name);
    assertThat(listed).hasSameSizeAs(keys).allMatch(key -> key.matches("[ -~\u00E9]+"));
    assertThat(listed.stream().map(key -> run("get", "--", name, key).output()).distinct())
        .hasSameSizeAs(keys);
  }

  @Test
  void aSharedNameNeedsItsKind() {
    try (Storage storage = open(writer("pannier"))) {
      storage.store("both", String.class).put("k", "v");
      storage.queue("both", String.class).put("m");
    }

    assertThat(run("list", "both").error(1)).endsWith("Add --store or --queue");
    assertThat(run("list", "both", "--store").output()).isEqualTo("k\n");
    assertThat(run("list", "both", "--queue").output()).contains("queued");
    assertThat(run("get", "both", "x", "--store").error(1))
        .isEqualTo("The store \"both\" has no \"x\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"list", "verify", "classes", "migrate --checksum", "retry jobs --all"})
  void aWrongDirectoryIsNotMadeIntoAStorage(String command) {
    run((Object[]) command.split(" ")).error(1);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void verifyListsWhatCannotBeRead() throws Exception {
    try (Storage storage = open(writer("java"))) {
      fill(storage);
      byte[] whole = writer("pannier").serialize(order("o-3"));
      storage
          .withSerializer(new Verbatim())
          .store("orders", byte[].class)
          .put("cut", Arrays.copyOf(whole, whole.length - 1));
    }

    Run blind = run("verify");
    Run narrow = run("verify", "jobs", "-cp", classes, "--allow", "shop.Base, shop.Order");

    assertThat(blind.error(1)).isEqualTo("1 of 5 values cannot be read");
    assertThat(blind.out())
        .startsWith("store \"orders\", key \"cut\": The message ends too early")
        .contains("checksum and compression: 4.");
    assertThat(narrow.error(1)).isEqualTo("2 of 2 values cannot be read");
    assertThat(narrow.out()).contains("add --allow 'shop.");
    assertThat(run("verify", "jobs", "-cp", classes, "--allow", "shop.*").output())
        .isEqualTo("Values checked: 2. No faults found.\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pannier", "java", "kryo"})
  void theListedClassesAreEnoughForAnAllowList(String format) throws Exception {
    try (Storage storage = open(Pannier.builder(writer(format)).compression("gzip").build())) {
      fill(storage);
    }

    if (format.equals("kryo")) {
      assertThat(run("classes").error(1)).contains("incomplete", "--class-path and --allow");
    } else {
      assertThat(run("classes").output().lines()).containsAll(STORED_CLASSES).isSorted();
    }
    String all = run("classes", "-cp", classes, "--allow", "**").output();

    assertThat(all.lines()).containsAll(STORED_CLASSES).contains("shop.Base");
    assertThat(run("verify", "-cp", classes, "--allow", all).output()).contains("No faults");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pannier", "java", "kryo"})
  void compressionChangesWithoutClasses(String format) throws Exception {
    try (Storage storage = open(Pannier.builder(writer(format)).checksum(true).build())) {
      fill(storage);
    }

    assertThat(run("migrate", "--compression", " ZSTD").output())
        .isEqualTo(
            """
            store "orders": 2 rewritten, 0 unchanged, 0 failed
            queue "jobs": 2 rewritten, 0 unchanged, 0 failed
            """);
    assertThat(run("migrate", "orders", "--format", format, "--compression", "zstd").output())
        .isEqualTo("store \"orders\": 0 rewritten, 2 unchanged, 0 failed\n");
    assertWhole(format, "zstd", true);
  }

  @Test
  void anotherFormatNeedsClassesAndKeepsTheWrapping() throws Exception {
    try (Storage storage = open(Pannier.builder(writer("java")).compression("gzip").build())) {
      fill(storage);
    }

    assertThat(run("migrate", "--format", "pannier").error(2))
        .startsWith("Changing the format from java to pannier needs --class-path and --allow");
    assertThat(run("migrate", "--format", "pannier", "-cp", classes).error(2)).contains("both");
    assertWhole("java", "gzip", false);

    run("migrate", "--format", "Pannier", "-cp", classes, "--allow", "shop.*").output();
    assertWhole("pannier", "gzip", false);
  }

  @ParameterizedTest
  @CsvSource({"pannier, kryo", "pannier, java", "java, pannier", "kryo, pannier"})
  void aValueThatWouldLoseAFieldStaysAsItIs(String from, String to) throws Exception {
    try (Storage storage = open(writer(from))) {
      fill(storage);
    }

    Run run = run("migrate", "--format", to, "-cp", classesWithoutNote, "--allow", "shop.*");

    assertThat(run.error(1)).isEqualTo("4 of 4 values cannot be migrated, and stay as they were");
    assertThat(run.out()).contains("store \"orders\", key \"o-1\": ", "shop.Order");
    assertWhole(from, "none", false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"BOOT-INF", "WEB-INF"})
  void theClassPathMayBeAPackagedApplication(String inside, @TempDir Path build) throws Exception {
    Path library = build.resolve("lines.jar");
    Path application = build.resolve("my app.jar");
    try (FileSystem lines = FileSystems.newFileSystem(library, Map.of("create", true))) {
      Files.copy(
          classes.resolve("shop/Line.class"),
          Files.createDirectory(lines.getPath("shop")).resolve("Line.class"));
    }
    try (FileSystem jar = FileSystems.newFileSystem(application, Map.of("create", true))) {
      Path shop = Files.createDirectories(jar.getPath(inside, "classes/shop"));
      for (String name : List.of("Base", "Marker", "Order", "Rules", "State")) {
        Files.copy(classes.resolve("shop/" + name + ".class"), shop.resolve(name + ".class"));
      }
      Files.copy(library, Files.createDirectory(jar.getPath(inside, "lib")).resolve("lines.jar"));
    }
    try (Storage storage = open(writer("java"))) {
      fill(storage);
    }

    run("migrate", "--format", "pannier", "-cp", application, "--allow", "shop.*").output();

    assertWhole("pannier", "none", false);
  }

  @Test
  void aMistypedClassPathIsNotBlamedOnTheData() throws Exception {
    try (Storage storage = open(writer("pannier"))) {
      fill(storage);
    }

    Run run = run("verify", "-cp", directory.resolve("ap.jar"), "--allow", "shop.*");

    assertThat(run.error(2)).contains("do not exist", "ap.jar");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void retryPutsDeadLettersBack() throws Exception {
    try (Storage storage = open(writer("pannier"))) {
      fill(storage);
      killNext(storage);
    }
    String id = deadLetterId();

    assertThat(run("retry", "jobs", id, 999).error(1)).contains("no dead letter 999");
    assertThat(run("retry", "orders", "--all").error(1)).startsWith("There is no queue");
    assertThat(run("retry", "jobs").error(2)).contains("--all");
    assertThat(run("retry", "jobs", id).output()).isEqualTo("Dead letters put back: 1\n");
    assertThat(run("retry", "jobs", "--all").output()).isEqualTo("Dead letters put back: 1\n");

    try (Storage storage = open(writer("pannier"))) {
      ObjectQueue<Object> jobs = storage.queue("jobs", Object.class);
      assertThat(List.of(jobs.poll().orElseThrow(), jobs.poll().orElseThrow()))
          .map(Object::toString)
          .containsExactlyInAnyOrder("j-1 500", "j-2 500");
    }
  }

  @Test
  void wrongArgumentsNameTheRightOnes() {
    assertThat(run().error(2)).contains("subcommand");
    assertThat(Run.of("store", "list", "data").error(2)).contains("pannier store DIR list");
    assertThat(run("migrate").error(2)).contains("--format, --compression or --checksum");
    assertThat(run("migrate", "--compression", "zip").error(2)).contains("none, deflate, gzip");
    assertThat(run("verify", "-cp", ".", "--allow", "a.***").error(2)).contains("not a pattern");
  }

  private void assertWhole(String format, String compression, boolean checksum) {
    try (Storage storage = open(writer(format))) {
      ObjectStore<Object> orders = storage.store("orders", Object.class);
      ObjectQueue<Object> jobs = storage.queue("jobs", Object.class);
      assertThat(orders.get("o-2").orElseThrow()).hasToString("o-2 500");
      assertThat(jobs.peek().orElseThrow()).hasToString("j-2 500");
      for (byte[] bytes :
          List.of(
              orders.getBytes("o-1").orElseThrow(),
              jobs.deadLetters().findFirst().orElseThrow().bytes())) {
        assertThat(Envelope.of(bytes, Limits.DEFAULTS))
            .extracting(Envelope::format, Envelope::compression, Envelope::hasChecksum)
            .containsExactly(format, compression, checksum);
      }
    }
  }

  private static void fill(Storage storage) throws Exception {
    storage.store("orders", Object.class).putAll(Map.of("o-1", order("o-1"), "o-2", order("o-2")));
    storage.queue("jobs", Object.class).putAll(List.of(order("j-1"), order("j-2")));
    killNext(storage);
  }

  private static void killNext(Storage storage) {
    ObjectQueue<Object> jobs =
        storage.queue("jobs", Object.class, QueueOptions.defaults().maxAttempts(1));
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                jobs.receive(
                    Duration.ZERO,
                    job -> {
                      throw new IllegalStateException("no\n\u001B[31mstock");
                    }));
  }

  private String deadLetterId() {
    String line = run("list", "jobs", "--dead-letters").output();
    return line.substring(0, line.indexOf('\t'));
  }

  private static Object order(String id) throws Exception {
    return loader.loadClass("shop.Order").getConstructor(String.class).newInstance(id);
  }

  private static ObjectSerializer writer(String format) {
    return Pannier.builder().allow("shop.*").classLoader(loader).format(format).build();
  }

  private Storage open(ObjectSerializer serializer) {
    return DiskStorage.open(
        directory,
        serializer,
        DiskOptions.defaults(),
        StorageOptions.defaults().listener(new StorageListener() {}));
  }

  private Run run(Object... arguments) {
    List<Object> all = new ArrayList<>(List.of("store", directory));
    all.addAll(List.of(arguments));
    return Run.of(all.toArray());
  }

  private Map<Path, String> files() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path file : all.toList()) {
        files.put(file, Files.size(file) + " " + Files.getLastModifiedTime(file));
      }
    }
    return files;
  }

  /** Stores an array as it is, to plant a damaged message. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static final class Verbatim implements ObjectSerializer {
    @Override
    public byte[] serialize(Object value) {
      return (byte[]) value;
    }

    @Override
    public void serialize(Object value, OutputStream out) {
      throw new UnsupportedOperationException();
    }

    @Override
    public <T> T deserialize(byte[] bytes, ClassLoader loader) {
      throw new UnsupportedOperationException();
    }

    @Override
    public <T> T deserialize(InputStream in, ClassLoader loader) {
      throw new UnsupportedOperationException();
    }
  }
}
