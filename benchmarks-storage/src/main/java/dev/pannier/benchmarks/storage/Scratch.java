package dev.pannier.benchmarks.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A directory for one measurement's data at a time. */
final class Scratch implements AutoCloseable {
  private final Path path;

  Scratch(Path parent) throws IOException {
    path = Files.createTempDirectory(parent, "pannier-benchmark");
  }

  /** Deletes the last measurement's data, and returns the empty directory. */
  String renew() throws IOException {
    close();
    return Files.createDirectory(path).toString();
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
