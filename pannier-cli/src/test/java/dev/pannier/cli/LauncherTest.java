package dev.pannier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs {@code bin/pannier}. Scripts stand in for mvn and java, or this build would start another.
 */
@DisabledOnOs(OS.WINDOWS)
final class LauncherTest {
  private static final String BUILDING =
      "pannier: building, since this is the first use or the sources have changed...";

  @TempDir Path directory;
  private Path root;
  private Path source;
  private Path tools;
  private Path link;

  @BeforeEach
  void createCheckout() throws IOException {
    root = directory.toRealPath().resolve("my checkout");
    Path bin = Files.createDirectories(root.resolve("bin"));
    for (String script : List.of("pannier", "launch.sh")) {
      Files.copy(Path.of("../bin", script), bin.resolve(script), COPY_ATTRIBUTES);
    }
    source = Files.createDirectories(root.resolve("pannier-cli/src/main")).resolve("Main.java");
    for (Path file :
        List.of(source, root.resolve("pom.xml"), root.resolve("pannier-cli/pom.xml"))) {
      Files.createFile(file);
    }
    link = Files.createSymbolicLink(directory.resolve("link"), Path.of("my checkout/bin/pannier"));

    tools = Files.createDirectories(directory.resolve("my jdk/bin"));
    script("java", "printf '%s\\n' \"$@\"; exit 7");
    script("mvn", "echo noise; touch pannier-cli/target/pannier-cli.jar");
  }

  @Test
  void buildsOnFirstUseOnlyAndPassesArgumentsAndStatus() throws Exception {
    String jar = root.resolve("pannier-cli/target/pannier-cli.jar").toString();

    assertThat(launch(7)).containsExactly(BUILDING, "-jar", jar, "two words", "*");
    assertThat(launch(7)).containsExactly("-jar", jar, "two words", "*");
  }

  @Test
  void buildsAgainAfterASourceIsEditedOrDeleted() throws Exception {
    launch(7);
    ageCheckout();
    assertThat(launch(7)).doesNotContain(BUILDING);

    Files.writeString(source, "edited");
    assertThat(launch(7)).startsWith(BUILDING);

    ageCheckout();
    Files.delete(source);
    assertThat(launch(7)).startsWith(BUILDING);
  }

  @Test
  void neverRunsTheJarOfAFailedBuild() throws Exception {
    script("mvn", "echo the reason; touch pannier-cli/target/pannier-cli.jar; exit 1");
    Path log = root.resolve("pannier-cli/target/build.log");

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(launch(1)).containsExactly(BUILDING, "pannier: the build failed. See " + log);
    }
    assertThat(log).hasContent("the reason");
  }

  /** Keeps the test independent of how fine the file system's clock is. */
  private void ageCheckout() throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.toList()) {
        Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
      }
    }
  }

  private void script(String name, String body) throws IOException {
    Path script = Files.writeString(tools.resolve(name), "#!/bin/sh\n" + body + "\n");
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
  }

  private List<String> launch(int status) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(link.toString(), "two words", "*")
            .directory(tools.toFile())
            .redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", tools.getParent().toString());
    builder.environment().put("PATH", tools + File.pathSeparator + System.getenv("PATH"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output.lines().toList();
  }
}
