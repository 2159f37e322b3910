package dev.pannier.internal.engine.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pannier.FormerName;
import dev.pannier.internal.guard.AllowList;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Finds the class that declares a {@link FormerName}. It runs only when a stored name cannot be
 * loaded, and loads nothing that the name chooses.
 */
public final class FormerNames {
  private static final String DESCRIPTOR = FormerName.class.descriptorString();

  private final AllowList allowList;

  /** For each loader that was searched, today's names by former name. */
  private final Map<ClassLoader, Map<String, String>> scanned =
      Collections.synchronizedMap(new WeakHashMap<>());

  public FormerNames(AllowList allowList) {
    this.allowList = allowList;
  }

  /** Returns today's name of the class, or null. */
  public @Nullable String find(String formerName, List<Class<?>> nearby, ClassLoader loader) {
    String declared = amongDeclaredTypes(formerName, nearby);
    if (declared != null) {
      return declared;
    }
    Map<String, String> names = scanned.get(loader);
    if (names == null) {
      names = scanAllowedPackages(loader);
      scanned.put(loader, names);
    }
    return names.get(formerName);
  }

  private @Nullable String amongDeclaredTypes(String formerName, List<Class<?>> nearby) {
    ArrayDeque<Type> unvisited = new ArrayDeque<>(nearby);
    Set<Class<?>> seen = new HashSet<>();
    for (Type next = unvisited.poll(); next != null; next = unvisited.poll()) {
      if (next instanceof ParameterizedType generic) {
        unvisited.add(generic.getRawType());
        unvisited.addAll(Arrays.asList(generic.getActualTypeArguments()));
      } else if (next instanceof WildcardType wildcard) {
        unvisited.addAll(Arrays.asList(wildcard.getUpperBounds()));
      } else if (next instanceof GenericArrayType array) {
        unvisited.add(array.getGenericComponentType());
      } else if (next instanceof Class<?> type && type.isArray()) {
        unvisited.add(type.getComponentType());
      } else if (next instanceof Class<?> type && !Access.isJdk(type) && seen.add(type)) {
        FormerName former = type.getDeclaredAnnotation(FormerName.class);
        if (former != null && List.of(former.value()).contains(formerName)) {
          return type.getName();
        }
        if (allowList.allows(type.getName())) {
          addDeclaredTypes(type, unvisited);
        }
      }
    }
    return null;
  }

  private static void addDeclaredTypes(Class<?> type, ArrayDeque<Type> unvisited) {
    try {
      if (type.getSuperclass() != null) {
        unvisited.add(type.getSuperclass());
      }
      if (type.isSealed()) {
        unvisited.addAll(Arrays.asList(type.getPermittedSubclasses()));
      }
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          unvisited.add(field.getGenericType());
        }
      }
    } catch (TypeNotPresentException | MalformedParameterizedTypeException | LinkageError e) {
      // A type that cannot be loaded is not the one that is wanted.
    }
  }

  private Map<String, String> scanAllowedPackages(ClassLoader loader) {
    Map<String, String> names = new HashMap<>();
    List<String> folders =
        allowList.allowedPackages().stream()
            .map(name -> name.replace('.', '/'))
            .distinct()
            .toList();
    for (String folder : folders) {
      for (URL url : resources(loader, folder)) {
        scan(url, null, names);
      }
    }
    // A jar need not list its folders, and then the loader finds only its manifest.
    List<String> named = folders.stream().filter(folder -> !folder.isEmpty()).toList();
    for (URL manifest : resources(loader, JarFile.MANIFEST_NAME)) {
      if (!named.isEmpty() && manifest.getProtocol().equals("jar")) {
        scan(manifest, named, names);
      }
    }
    return names;
  }

  private static List<URL> resources(ClassLoader loader, String name) {
    try {
      return Collections.list(loader.getResources(name));
    } catch (IOException e) {
      return List.of();
    }
  }

  /** Scans the folder at the URL, or these folders of the jar that it leads into. */
  private static void scan(URL url, @Nullable List<String> folders, Map<String, String> names) {
    try {
      if (url.getProtocol().equals("file")) {
        scanFolder(Path.of(url.toURI()), names);
      } else if (url.getProtocol().equals("jar")
          && url.openConnection() instanceof JarURLConnection jar) {
        scanJar(
            jar,
            folders != null ? folders : List.of(Objects.requireNonNullElse(jar.getEntryName(), "")),
            names);
      }
    } catch (IOException | UncheckedIOException | URISyntaxException e) {
      // The caller then reports the missing class, with the builder method that needs no search.
    }
  }

  private static void scanFolder(Path folder, Map<String, String> names) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        scanClass(Files.readAllBytes(file), names);
      }
    }
  }

  private static void scanJar(
      JarURLConnection connection, List<String> folders, Map<String, String> names)
      throws IOException {
    connection.setUseCaches(false);
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.endsWith(".class") && folders.stream().anyMatch(name::startsWith)) {
          try (InputStream in = jar.getInputStream(entry)) {
            scanClass(in.readAllBytes(), names);
          }
        }
      }
    }
  }

  private static void scanClass(byte[] classFile, Map<String, String> names) {
    if (!new String(classFile, ISO_8859_1).contains(DESCRIPTOR)) {
      return;
    }
    ClassReader reader = new ClassReader(classFile);
    String name = reader.getClassName().replace('/', '.');
    AnnotationVisitor collector =
        new AnnotationVisitor(Opcodes.ASM9) {
          @Override
          public AnnotationVisitor visitArray(String element) {
            return this;
          }

          @Override
          public void visit(String element, Object formerName) {
            names.put((String) formerName, name);
          }
        };
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            return descriptor.equals(DESCRIPTOR) ? collector : null;
          }
        },
        ClassReader.SKIP_CODE);
  }
}
