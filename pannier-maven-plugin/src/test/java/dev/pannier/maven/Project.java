package dev.pannier.maven;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.Kryo;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A module's output directory, which a test compiles into, rewrites and loads. */
final class Project {
  private static final String IMPORTS =
      """
      import java.io.*; import java.math.*; import java.util.*;
      import com.esotericsoftware.kryo.*; import com.esotericsoftware.kryo.io.*;
      import com.esotericsoftware.kryo.serializers.*;
      """;
  private static final Pattern SOURCE =
      Pattern.compile("(?s)(package [\\w.]+;)(.*?(?:class|record|enum|interface) (\\w+).*)");

  final Path classes;
  final List<Path> dependencies = new ArrayList<>();
  private final Path scratch;

  Project(Path scratch) throws Exception {
    this.scratch = scratch;
    this.classes = Files.createTempDirectory(scratch, "classes");
    dependencies.add(
        Path.of(Kryo.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
  }

  /** Each source starts with its package, and its first type names the file. */
  Project compile(String... sources) {
    return compileFor(17, sources);
  }

  Project compileFor(int release, String... sources) {
    String classPath =
        dependencies.stream()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator, classes + File.pathSeparator, ""));
    List<String> options =
        List.of("-proc:none", "--release", "" + release, "-d", "" + classes, "-cp", classPath);
    List<JavaFileObject> files = List.of(sources).stream().map(Project::sourceFile).toList();
    StringWriter errors = new StringWriter();
    boolean compiled =
        ToolProvider.getSystemJavaCompiler()
            .getTask(errors, null, null, options, null, files)
            .call();
    assertThat(compiled).as(errors::toString).isTrue();
    return this;
  }

  private static JavaFileObject sourceFile(String source) {
    Matcher parts = SOURCE.matcher(source);
    assertThat(parts.matches()).as(source).isTrue();
    return new SimpleJavaFileObject(
        URI.create("string:///" + parts.group(3) + ".java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return parts.group(1) + IMPORTS + parts.group(2);
      }
    };
  }

  Report rewrite(String... includes) throws IOException {
    return KryoRewrite.run(classes, dependencies, new ClassPatterns(List.of(includes), List.of()));
  }

  /** Returns the classes as they are now, whatever happens to the directory later. */
  Build load() throws IOException {
    Path copy = Files.createTempDirectory(scratch, "build");
    for (Map.Entry<String, byte[]> file : new ClassesDirectory(classes).files().entrySet()) {
      Path target = copy.resolve(file.getKey() + ".class");
      Files.createDirectories(target.getParent());
      Files.write(target, file.getValue());
    }
    List<URL> urls = new ArrayList<>(List.of(copy.toUri().toURL()));
    for (Path dependency : dependencies) {
      urls.add(dependency.toUri().toURL());
    }
    return new Build(new URLClassLoader(urls.toArray(URL[]::new), Kryo.class.getClassLoader()));
  }

  Build rewriteAndLoad(String... includes) throws IOException {
    rewrite(includes);
    return load();
  }

  /** The class files, in a form that can be compared. */
  Map<String, String> files() throws IOException {
    Map<String, String> files = new TreeMap<>();
    new ClassesDirectory(classes)
        .files()
        .forEach((name, bytes) -> files.put(name, HexFormat.of().formatHex(bytes)));
    return files;
  }
}
