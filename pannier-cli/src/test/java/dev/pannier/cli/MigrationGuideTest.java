package dev.pannier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.ObjectSerializer;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.RewriteOptions;
import dev.pannier.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Follows docs/migrating.md, with the releases compiled from its own text. The release before them
 * runs in a JVM that has no Pannier.
 */
final class MigrationGuideTest {
  private static final String TODAY =
      """
      package com.acme;

      import com.esotericsoftware.kryo.Kryo;
      import com.esotericsoftware.kryo.io.*;
      import java.io.*;
      import java.util.*;

      class Order implements Serializable {
        enum State { OPEN, SHIPPED }

        String id = "o-1";
        State state = State.SHIPPED;
        Date placed = new Date(86_400_000);
        List<Line> lines = new ArrayList<>();

        public String toString() {
          return id + " " + state + " " + placed.getTime() + " " + lines.get(0).product + " "
              + (lines.get(0).order == this) + " " + (lines.get(0) == lines.get(1));
        }
      }

      class Line implements Serializable {
        Order order;
        String product = "pump";
      }

      public class Legacy {
        public static void setUp(Kryo kryo) {
          kryo.setReferences(true);
          for (Class<?> type :
              List.of(Order.class, Order.State.class, Line.class, Date.class, ArrayList.class)) {
            kryo.register(type);
          }
        }

        public static void main(String[] args) throws Exception {
          if (Legacy.class.getResource("/dev/pannier/Pannier.class") != null) {
            throw new AssertionError("Pannier is on the class path");
          }
          Kryo kryo = args[0].equals("Kryo") ? new Kryo() : null;
          if (kryo != null) {
            setUp(kryo);
          }
          if (args.length == 1) {
            write(kryo);
          }
          for (String file : List.of(args).subList(1, args.length)) {
            try (InputStream in = new FileInputStream(file)) {
              System.out.println(
                  kryo != null
                      ? kryo.readClassAndObject(new Input(in))
                      : new ObjectInputStream(in).readObject());
            } catch (IOException | RuntimeException e) {
              System.out.println("unreadable");
            }
          }
        }

        static void write(Kryo kryo) throws IOException {
          Line line = new Line();
          line.order = new Order();
          line.order.lines.addAll(List.of(line, line));
          try (Output out = new Output(new FileOutputStream("today"))) {
            if (kryo != null) {
              kryo.writeClassAndObject(out, line.order);
            } else {
              new ObjectOutputStream(out).writeObject(line.order);
            }
          }
        }
      }
      """;

  private static final String RELEASES =
      """
      import com.acme.Legacy;
      import dev.pannier.*;
      import dev.pannier.kryo.*;
      import dev.pannier.spi.*;

      public class Releases {
        public static ObjectSerializer[] build() {
          %s
          return new ObjectSerializer[] {release1, release2};
        }
      }
      """;

  private static final String ORDER = "o-1 SHIPPED 86400000 pump true true";
  private static final String OWN_CLASS_PATH = System.getProperty("java.class.path");

  private static Path application;
  private static String kryoJars;

  @TempDir Path directory;
  private final ClassLoader ownLoader = Thread.currentThread().getContextClassLoader();

  @BeforeAll
  static void compileToday(@TempDir Path classes) throws IOException {
    kryoJars =
        Stream.of(OWN_CLASS_PATH.split(File.pathSeparator, -1))
            .filter(
                entry -> new File(entry).getName().matches("(kryo|objenesis|minlog|reflectasm)-.*"))
            .collect(joining(File.pathSeparator));
    application = Javac.compile(classes, "Legacy", TODAY, kryoJars);
  }

  @AfterEach
  void restoreLoader() {
    Thread.currentThread().setContextClassLoader(ownLoader);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Java serialization", "Kryo"})
  void twoReleasesAndBackAgain(String origin) throws Exception {
    try (URLClassLoader loader = compileReleases(origin)) {
      Thread.currentThread().setContextClassLoader(loader);
      ObjectSerializer[] releases =
          (ObjectSerializer[]) loader.loadClass("Releases").getMethod("build").invoke(null);
      switchAndRollBack(origin, releases[0], releases[1]);
    }
  }

  private void switchAndRollBack(
      String origin, ObjectSerializer release1, ObjectSerializer release2) throws Exception {
    runToday(origin);
    byte[] fromToday = Files.readAllBytes(directory.resolve("today"));
    Object order = release1.deserialize(fromToday);
    byte[] fromRelease1 = release1.serialize(order);
    byte[] fromRelease2 = release2.serialize(order);

    assertThat(fromRelease1).isEqualTo(fromToday);
    assertThat(Run.withInput(fromRelease2, "inspect").output()).contains("\"format\": \"pannier\"");
    for (byte[] bytes : List.of(fromToday, fromRelease2)) {
      assertThat(release1.deserialize(bytes, Object.class)).hasToString(ORDER);
      assertThat(release2.deserialize(bytes, Object.class)).hasToString(ORDER);
    }

    Files.write(directory.resolve("release1"), fromRelease1);
    Files.write(directory.resolve("release2"), fromRelease2);
    Files.write(directory.resolve("again"), release1.serialize(release1.deserialize(fromRelease2)));
    Files.write(directory.resolve("rewritten"), rolledBackInAStore(order, release1, release2));
    assertThat(runToday(origin, "release1", "release2", "again", "rewritten"))
        .containsExactly(ORDER, "unreadable", ORDER, ORDER);
  }

  private static byte[] rolledBackInAStore(
      Object order, ObjectSerializer release1, ObjectSerializer release2) {
    try (Storage storage = Storage.inMemory(release2)) {
      ObjectStore<Object> orders = storage.store("orders", Object.class);
      orders.put("o-1", order);
      assertThat(storage.withSerializer(release1).rewrite(RewriteOptions.defaults()).rewritten())
          .isOne();
      return orders.getBytes("o-1").orElseThrow();
    }
  }

  private URLClassLoader compileReleases(String origin) throws IOException {
    Matcher block =
        Pattern.compile("(?s)## From " + origin + ".*?```java(.*?)```")
            .matcher(Files.readString(Path.of("../docs/migrating.md")));
    assertThat(block.find()).isTrue();
    Path classes =
        Javac.compile(
            directory.resolve("classes"),
            "Releases",
            RELEASES.formatted(block.group(1)),
            application + File.pathSeparator + OWN_CLASS_PATH);
    return new URLClassLoader(new URL[] {classes.toUri().toURL(), application.toUri().toURL()});
  }

  /** Writes the file "today" if given no files, and else prints what it reads in each. */
  private List<String> runToday(String origin, String... files) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                application + File.pathSeparator + kryoJars,
                "com.acme.Legacy",
                origin)
            .directory(directory.toFile())
            .redirectError(directory.resolve("errors").toFile());
    builder.command().addAll(List.of(files));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(Files.readString(directory.resolve("errors"))).isZero();
    return output.lines().toList();
  }
}
