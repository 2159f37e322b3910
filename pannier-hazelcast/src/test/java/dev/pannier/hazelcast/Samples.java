package dev.pannier.hazelcast;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Bytes that clusters hold, which every later release must match. {@code -Dsamples.regenerate=true}
 * writes them again; after a release, that orphans what is stored.
 */
public final class Samples {
  private static final Path FOLDER = Path.of("src", "test", "samples");

  private Samples() {}

  /** Asserts that these are the sample's bytes, and returns the sample. */
  public static byte[] check(String name, byte[] written) throws IOException {
    Path file = FOLDER.resolve(name + ".bin");
    if (Boolean.getBoolean("samples.regenerate")) {
      Files.createDirectories(FOLDER);
      Files.write(file, written);
    }
    byte[] stored = Files.readAllBytes(file);
    assertThat(written).as(name).isEqualTo(stored);
    return stored;
  }
}
