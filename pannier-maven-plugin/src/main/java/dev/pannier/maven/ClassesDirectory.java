package dev.pannier.maven;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The class files under a directory, by path without the suffix. */
final class ClassesDirectory {
  private static final String SUFFIX = ".class";

  private final Path root;
  private final SortedMap<String, byte[]> files = new TreeMap<>();

  ClassesDirectory(Path root) throws IOException {
    this.root = root;
    if (!Files.isDirectory(root)) {
      return; // A module without sources.
    }
    Path real = root.toRealPath();
    try (Stream<Path> paths = Files.walk(real)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        String name = real.relativize(file).toString().replace(File.separatorChar, '/');
        if (name.endsWith(SUFFIX)) {
          files.put(name.substring(0, name.length() - SUFFIX.length()), Files.readAllBytes(file));
        }
      }
    }
  }

  /** The files as they were when this was created. */
  SortedMap<String, byte[]> files() {
    return files;
  }

  /**
   * Makes the directory hold just these class files. Unchanged ones are not touched. If a change
   * fails, the earlier ones are undone; if the process is killed, each file is whole and the next
   * run finishes the job.
   */
  void replaceWith(Map<String, byte[]> wanted) throws IOException {
    Deque<String> changed = new ArrayDeque<>();
    try {
      for (String name :
          Stream.concat(wanted.keySet().stream(), files.keySet().stream()).distinct().toList()) {
        if (!Arrays.equals(files.get(name), wanted.get(name))) {
          store(name, wanted);
          changed.push(name);
        }
      }
    } catch (IOException failure) {
      for (String name : changed) {
        try {
          store(name, files);
        } catch (IOException e) {
          failure.addSuppressed(e);
        }
      }
      throw failure;
    }
  }

  private void store(String name, Map<String, byte[]> contents) throws IOException {
    byte[] bytes = contents.get(name);
    Path file = root.resolve(name + SUFFIX);
    if (bytes == null) {
      Files.delete(file);
      return;
    }
    Path staged = root.resolve(name + SUFFIX + ".tmp");
    try {
      Files.move(Files.write(staged, bytes), file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(staged);
    }
  }
}
