package dev.pannier.cli.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A Spring Boot jar or a war, which keeps its classes where a class loader does not look. */
final class PackagedApplication {
  private static final List<String> CLASSES = List.of("BOOT-INF/classes/", "WEB-INF/classes/");
  private static final Pattern LIBRARY = Pattern.compile("(BOOT|WEB)-INF/lib/[^/]+\\.jar");

  private PackagedApplication() {}

  /** Returns the classes and libraries inside a file; none if it is anything else. */
  static List<URL> partsOf(Path file) throws IOException {
    List<URL> parts = new ArrayList<>();
    if (!Files.isRegularFile(file)) {
      return parts;
    }
    try (ZipFile archive = new ZipFile(file.toFile())) {
      for (String classes : CLASSES) {
        if (archive.stream().anyMatch(entry -> entry.getName().startsWith(classes))) {
          parts.add(URI.create("jar:" + file.toUri() + "!/" + classes).toURL());
        }
      }
      for (ZipEntry entry : archive.stream().toList()) {
        if (LIBRARY.matcher(entry.getName()).matches()) {
          parts.add(unpack(archive, entry).toUri().toURL());
        }
      }
    } catch (ZipException notAnArchive) {
      // Maven's class paths may list a POM, which java ignores too.
    }
    return parts;
  }

  /** The JDK cannot load classes from a jar inside a jar. */
  private static Path unpack(ZipFile archive, ZipEntry library) throws IOException {
    Path copy = Files.createTempFile("pannier-", ".jar");
    copy.toFile().deleteOnExit();
    try (InputStream in = archive.getInputStream(library);
        OutputStream out = Files.newOutputStream(copy)) {
      in.transferTo(out);
    }
    return copy;
  }
}
