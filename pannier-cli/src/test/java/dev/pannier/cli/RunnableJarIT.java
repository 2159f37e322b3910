package dev.pannier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.Pannier;
import dev.pannier.rocksdb.DiskStorage;
import dev.pannier.storage.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packaged jar, away from the build and in a locale that knows only ASCII. */
final class RunnableJarIT {
  @TempDir Path directory;

  @Test
  void theJarHasAllThatItNeeds() throws Exception {
    Files.copy(Path.of("target/pannier-cli.jar"), directory.resolve("cli.jar"));
    String text = "\u0436".repeat(200);
    try (Storage storage =
        DiskStorage.open(
            directory.resolve("data"), Pannier.builder().compression("zstd").build())) {
      storage.store("texts", String.class).put("k", text);

      assertThat(run("store data get texts k")).contains("\"zstd\"", text);
    }

    assertThat(run("store data migrate --format kryo --compression lz4 -cp . --allow none"))
        .isEqualTo("store \"texts\": 1 rewritten, 0 unchanged, 0 failed\n");
    assertThat(run("--version")).matches("pannier \\d\\S+\\R");
  }

  private String run(String arguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder = new ProcessBuilder(java, "-jar", "cli.jar");
    builder.command().addAll(List.of(arguments.split(" ")));
    builder.environment().put("LC_ALL", "C");
    Path errors = directory.resolve("errors");
    Process process = builder.directory(directory.toFile()).redirectError(errors.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
    return output;
  }
}
