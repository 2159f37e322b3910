package dev.pannier.compression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.Pannier;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checksummed messages of several blocks that the first release wrote, which every later one must
 * read. {@code -Dsamples.regenerate=true} writes the file of a new compression.
 */
class StoredSamplesTest {
  private static final String VALUE = "pannier ".repeat(50_000);

  @ParameterizedTest
  @ValueSource(strings = {"deflate", "gzip", "lz4", "zstd"})
  void storedMessageReadsAsItsValue(String compression) throws Exception {
    Path file = Path.of("src", "test", "samples", compression + ".bin");
    if (Boolean.getBoolean("samples.regenerate") && Files.notExists(file)) {
      Files.createDirectories(file.getParent());
      Files.write(
          file, Pannier.builder().compression(compression).checksum(true).build().serialize(VALUE));
    }

    assertThat(Pannier.builder().build().readFile(file, String.class)).isEqualTo(VALUE);
  }
}
