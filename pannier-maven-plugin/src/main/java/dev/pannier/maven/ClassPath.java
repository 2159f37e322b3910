package dev.pannier.maven;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds classes in the module, its dependencies and the JDK, without loading any. */
final class ClassPath implements Closeable {
  private final Map<String, Optional<CompiledClass>> known = new HashMap<>();
  private final URLClassLoader resources;

  ClassPath(Collection<CompiledClass> module, List<Path> dependencies) throws IOException {
    module.forEach(type -> known.put(type.internalName(), Optional.of(type)));
    List<URL> urls = new ArrayList<>();
    for (Path dependency : dependencies) {
      urls.add(dependency.toUri().toURL());
    }
    resources = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  Optional<CompiledClass> find(String internalName) {
    return known.computeIfAbsent(internalName, this::read);
  }

  static boolean isInJdk(CompiledClass type) {
    return ClassLoader.getPlatformClassLoader().getResource(type.internalName() + ".class") != null;
  }

  /** Returns the class, then its parent, and so on up to {@code Object}. */
  List<CompiledClass> lineage(CompiledClass type) {
    List<CompiledClass> lineage = new ArrayList<>(List.of(type));
    while (type.node().superName != null) {
      type = supertype(type, type.node().superName);
      lineage.add(type);
    }
    return lineage;
  }

  /** Returns the parents as far as they can be found, for a class that need not be understood. */
  List<CompiledClass> knownParents(CompiledClass type) {
    return Stream.iterate(parent(type), Optional::isPresent, found -> found.flatMap(this::parent))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<CompiledClass> parent(CompiledClass type) {
    return Optional.ofNullable(type.node().superName).flatMap(this::find);
  }

  boolean isSubtype(CompiledClass type, String internalName) {
    return type.internalName().equals(internalName)
        || Stream.concat(Stream.ofNullable(type.node().superName), type.node().interfaces.stream())
            .anyMatch(name -> isSubtype(supertype(type, name), internalName));
  }

  private CompiledClass supertype(CompiledClass type, String internalName) {
    return find(internalName)
        .orElseThrow(
            () ->
                new RewriteException(
                    "Cannot analyse "
                        + type.name()
                        + ": its supertype "
                        + internalName.replace('/', '.')
                        + " is not on the compile class path. Add the dependency that has it."));
  }

  private Optional<CompiledClass> read(String internalName) {
    String file = internalName + ".class";
    try (InputStream in = resources.getResourceAsStream(file)) {
      return in == null
          ? Optional.empty()
          : Optional.of(new CompiledClass(in.readAllBytes(), file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    resources.close();
  }
}
