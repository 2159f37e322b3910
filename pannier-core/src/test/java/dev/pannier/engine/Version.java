package dev.pannier.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** One version of an application: classes in the package {@code app}, with their own loader. */
final class Version {
  static final ObjectSerializer SERIALIZER = builder().build();

  final URLClassLoader loader;

  /** Compiles the classes, and a {@code Main.make()} whose body is {@code make}. */
  Version(Path folder, String classes, String make) throws IOException {
    Path output = Files.createTempDirectory(folder, "version");
    Path source = output.resolve("Main.java");
    Files.writeString(
        source,
        """
        package app;
        import dev.pannier.*; import java.io.*; import java.util.*;
        public class Main { public static Object make() throws Exception { %s } }
        %s
        """
            .formatted(make, classes));
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-d", output.toString(), source.toString());
    assertThat(status).isZero();
    loader = new URLClassLoader(new URL[] {output.toUri().toURL()}, getClass().getClassLoader());
  }

  static Pannier.Builder builder() {
    return Pannier.builder().allow("app.**");
  }

  Object make() throws ReflectiveOperationException {
    return type("Main").getMethod("make").invoke(null);
  }

  Class<?> type(String simpleName) throws ClassNotFoundException {
    return loader.loadClass("app." + simpleName);
  }

  Object read(byte[] bytes) {
    SERIALIZER.deserialize(Copies.trickle(bytes), loader);
    return SERIALIZER.deserialize(bytes, loader);
  }

  /** Follows field names, each looked up from the object's own class upward. */
  static Object get(Object object, String... path) throws ReflectiveOperationException {
    for (String name : path) {
      Field field = find(object.getClass(), name);
      field.setAccessible(true);
      object = field.get(object);
    }
    return object;
  }

  private static Field find(Class<?> type, String name) {
    try {
      return type.getDeclaredField(name);
    } catch (NoSuchFieldException e) {
      return find(type.getSuperclass(), name);
    }
  }
}
