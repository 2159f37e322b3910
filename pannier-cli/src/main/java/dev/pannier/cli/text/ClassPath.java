package dev.pannier.cli.text;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A class path as the java command takes it, which may also have packaged applications. */
public record ClassPath(List<Path> entries) {

  public static ClassPath parse(List<String> paths) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String typed : String.join(File.pathSeparator, paths).split(File.pathSeparator, -1)) {
      Path entry = Path.of(expandHome(typed.strip())).toAbsolutePath();
      Path directory = entry.getParent();
      if (entry.endsWith("*") && directory != null && Files.isDirectory(directory)) {
        entries.addAll(jarsIn(directory));
      } else {
        entries.add(entry.normalize());
      }
    }
    return new ClassPath(entries);
  }

  /** A shell leaves a tilde alone unless it starts the argument. */
  private static String expandHome(String entry) {
    return entry.startsWith("~/") ? System.getProperty("user.home") + entry.substring(1) : entry;
  }

  private static List<Path> jarsIn(Path directory) throws IOException {
    List<Path> jars = new ArrayList<>();
    try (DirectoryStream<Path> found = Files.newDirectoryStream(directory, "*.{jar,JAR}")) {
      found.forEach(jars::add);
    }
    jars.sort(null);
    return jars;
  }

  /** Returns a loader for these entries, whose classes see this command's Pannier. */
  public URLClassLoader open() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : entries) {
      urls.add(entry.toUri().toURL());
      urls.addAll(PackagedApplication.partsOf(entry));
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassPath.class.getClassLoader());
  }

  /** Returns whether any entry exists. */
  public boolean leadsAnywhere() {
    return entries.stream().anyMatch(Files::exists);
  }

  /** Like java, this tolerates entries that do not exist, but they explain a missing class. */
  public String adviceOnMissingClass() {
    List<Path> missing = entries.stream().filter(entry -> !Files.exists(entry)).toList();
    return missing.isEmpty()
        ? "Add the directory or jar that holds it, compiled, to --class-path"
        : "These entries of --class-path do not exist: " + missing;
  }
}
