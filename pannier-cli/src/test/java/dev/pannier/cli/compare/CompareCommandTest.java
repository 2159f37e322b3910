package dev.pannier.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.Pannier;
import dev.pannier.cli.Main;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the command on classes that only its {@code --class-path} can reach. */
final class CompareCommandTest {
  private static final String SAMPLES =
      """
      package shop;

      import java.io.Serializable;
      import java.util.*;

      class Samples {
        static class Team implements Serializable {
          Set<Member> members = new HashSet<>();
        }

        static class Member implements Serializable {
          Team team;
          int number;
        }

        static class Plain {
          int number = 1;
        }

        static class Forgetful extends Plain implements Serializable {}

        static class Nested {
          static Object name() { return "nested"; }
        }

        record Needy(int argument) {
          Object sample() { return 1; }
        }

        static class Gone {}

        static Object team() {
          Team team = new Team();
          for (int i = 0; i < 20; i++) {
            Member member = new Member();
            member.team = team;
            member.number = i;
            team.members.add(member);
          }
          return team;
        }

        private Object instance() { return team(); }

        static Object plain() { return new Plain(); }

        static Object forgetful() {
          Forgetful value = new Forgetful();
          value.number = 2;
          return value;
        }

        static Object lambda() { return (Runnable) () -> {}; }

        static Object nothing() { return null; }

        static Object broken() { throw new IllegalStateException("two\\nlines"); }

        static Object incomplete() { return new Gone(); }
      }
      """;

  @TempDir static Path directory;
  private static Path classes;
  private static Path libraries;

  private record Run(int status, String out, String err) {
    List<String> rows(String format) {
      return out.lines().filter(line -> line.startsWith("| " + format + " ")).toList();
    }
  }

  @BeforeAll
  static void compileSamples() throws IOException {
    Path source = Files.writeString(directory.resolve("Samples.java"), SAMPLES);
    classes = directory.resolve("my classes");
    libraries = Files.createDirectory(directory.resolve("lib"));
    tool("javac", "-proc:none", "-d", classes.toString(), source.toString());
    Files.delete(classes.resolve("shop/Samples$Gone.class"));
    tool("jar", "cf", libraries.resolve("shop.jar").toString(), "-C", classes.toString(), ".");
  }

  @Test
  void timesEveryFormatWithEveryCompressionOnTheBuiltInOrder() {
    Run run = compare();

    assertThat(run.status).isZero();
    assertThat(run.out).startsWith("Sample: an order").doesNotContain("Measuring");
    assertThat(run.err).contains("Measuring, round 1 of 10");
    for (String format : Pannier.formatNames()) {
      assertThat(run.rows(format))
          .hasSameSizeAs(Pannier.compressionNames())
          .allMatch(
              row -> row.matches(".* [\\d.]+ [num]?s \\| +[\\d,]+ \\| +[\\d.]+x \\| +\\d+% \\|"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shop.Samples#team",
        "shop.Samples#instance",
        " shop.Samples#team() ",
        "shop.Samples::team\r",
        "shop.Samples.Nested#name",
        "shop.Samples$Nested#name"
      })
  void findsTheMethodAsPeopleNameIt(String method) {
    assertTimed(compare("--class-path", classes.toString(), method));
  }

  @Test
  void takesTheClassPathAsJavaDoes() {
    String method = "shop.Samples#team";

    assertTimed(compare("-cp", libraries + File.separator + "*", method));
    assertTimed(compare("--classpath=" + libraries.resolve("shop.jar") + "\r\n", method));
    assertTimed(compare(method, "-cp", "absent" + File.pathSeparator + " " + classes));
    assertTimed(compare("-cp", classes.toString(), "-cp", "absent", method));
  }

  @Test
  void aFormatThatCannotWriteTheSampleSaysWhyAndTheOthersRun() {
    Run run = compareSample("shop.Samples#plain");

    assertThat(run.status).isZero();
    assertThat(run.rows("java"))
        .singleElement()
        .asString()
        .contains("cannot write", "shop.Samples$Plain");
    assertThat(run.rows("pannier")).hasSameSizeAs(Pannier.compressionNames());
  }

  @Test
  void aWrongCopyIsNotTimed() {
    Run run = compareSample("shop.Samples#forgetful");

    assertThat(run.rows("java"))
        .singleElement()
        .asString()
        .endsWith("| wrong copy: Forgetful.number has another value |");
  }

  @Test
  void failsIfNoFormatCanCopyTheSample() {
    Run run = compareSample("shop.Samples#lambda");

    assertThat(run.status).isEqualTo(1);
    assertThat(run.out).contains("cannot write the sample");
    assertThat(run.err.lines()).endsWith("pannier: No format made a faithful copy of the sample");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          shop.Samples.team         | 2 | 'shop.Samples.team' is not a CLASS#METHOD, such as
          Samples#team              | 1 | Class Samples was not found. Give its name with its package.
          shop.Samples.Nested#Name  | 1 | shop.Samples.Nested has no method Name without parameters. It has: name
          shop.Samples.Needy#sample | 1 | shop.Samples.Needy#sample is not static
          shop.Samples#nothing      | 1 | shop.Samples#nothing returned nothing
          shop.Samples#broken       | 1 | shop.Samples#broken failed: java.lang.IllegalStateException: two lines
          shop.Samples#incomplete   | 1 | shop.Samples#incomplete needs class shop.Samples$Gone. Add
          --fast                    | 2 | Unknown option: '--fast' (see pannier compare --help)
          """)
  void anErrorIsOneLine(String argument, int status, String message) {
    assertError(compareSample(argument), status, message);
  }

  @Test
  void namesClassPathEntriesThatDoNotExist() {
    Path absent = directory.resolve("absent");

    assertThat(compare("-cp", absent.toString(), "shop.Samples#team").err)
        .contains("These entries of --class-path do not exist: [" + absent + "]");
  }

  @Test
  void refusesIncompleteArguments() {
    assertError(run(), 2, "Missing required subcommand (see pannier --help)");
    assertError(compare("-cp", "."), 2, "--class-path needs a CLASS#METHOD");
    assertError(compare("-cp", "lib/a.jar", "lib/b.jar", "a.B#c"), 2, "Too many arguments.");
    assertError(run("compare", "--seconds", "0"), 2, "--seconds must be above 0");
    assertError(run("compare", "--seconds", "NaN"), 2, "--seconds must be above 0");
  }

  @Test
  void printsHelp() {
    assertThat(run("--help").out).contains("compare");
    assertThat(run("COMPARE", "--help").out).contains("--class-path", "CLASS#METHOD");
  }

  private static void assertTimed(Run run) {
    assertThat(run.status).as(run.err).isZero();
    assertThat(run.rows("java")).hasSameSizeAs(Pannier.compressionNames());
    assertThat(run.out).doesNotContain("cannot", "wrong");
  }

  private static void assertError(Run run, int status, String message) {
    assertThat(run.status).isEqualTo(status);
    assertThat(run.out).isEmpty();
    assertThat(run.err).hasLineCount(1).startsWith("pannier: " + message);
  }

  private static Run compareSample(String method) {
    return compare("--class-path", classes.toString(), method);
  }

  private static Run compare(String... args) {
    List<String> all = new ArrayList<>(List.of("compare", "--seconds", "0.01"));
    all.addAll(List.of(args));
    return run(all.toArray(String[]::new));
  }

  private static Run run(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err)).execute(args);
    return new Run(status, out.toString(), err.toString());
  }

  private static void tool(String name, String... args) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }
}
