package dev.pannier.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;

final class LoadersTest {
  private static final String CLASSES =
      """
      enum E { X } record R(E e, A[] array) {}
      class A { R r = new R(E.X, new A[] {this}); Object set = EnumSet.of(E.X); Object type = A.class; }""";

  @TempDir Path folder;

  @Test
  void eachResultBelongsToItsCallsLoader() throws Exception {
    Version first = new Version(folder, CLASSES, "return new A();");
    Version second = new Version(folder, CLASSES, "return new A();");
    byte[] bytes = Version.SERIALIZER.serialize(first.make());
    for (Version version : List.of(first, second, first)) {
      assertThat(Version.get(version.read(bytes), "r", "e")).isInstanceOf(version.type("E"));
    }
  }

  @Test
  void applicationsLoaderIsCollectedWhileTheSerializerLives() throws Exception {
    assertCollected(useApplication());
  }

  private WeakReference<ClassLoader> useApplication() throws Exception {
    Version version = new Version(folder, CLASSES, "return List.of(new A());");
    version.read(Version.SERIALIZER.serialize(version.make()));
    return new WeakReference<>(version.loader);
  }

  record Shared(List<Date> dates) {}

  @Test
  void panniersLoaderIsCollectedWhileTheClassesThatItWroteLive() throws Exception {
    assertCollected(usePannier());
  }

  private static WeakReference<ClassLoader> usePannier() throws Exception {
    URL[] jars = {locationOf(Pannier.class), locationOf(ClassWriter.class)};
    ClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
    Object builder = loader.loadClass(Pannier.class.getName()).getMethod("builder").invoke(null);
    builder
        .getClass()
        .getMethod("allow", String[].class)
        .invoke(builder, (Object) new String[] {"**"});
    Object serializer = builder.getClass().getMethod("build").invoke(builder);
    Object value = new HashMap<>(Map.of(TimeUnit.DAYS, new Shared(List.of(new Date(1)))));
    Object copy =
        loader
            .loadClass(ObjectSerializer.class.getName())
            .getMethod("copy", Object.class)
            .invoke(serializer, value);
    assertThat(copy).isEqualTo(value);
    return new WeakReference<>(loader);
  }

  private static URL locationOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  /** Waits, since the JIT holds on to the class of a method for as long as it compiles it. */
  private static void assertCollected(WeakReference<ClassLoader> loader) {
    await()
        .until(
            () -> {
              System.gc();
              return loader.refersTo(null);
            });
  }

  @Test
  void manyThreadsMakeTheirFirstCallAtOnce() throws Exception {
    Version version = new Version(folder, CLASSES, "return new A();");
    CyclicBarrier start = new CyclicBarrier(64);
    Callable<Object> call =
        () -> {
          Object value = version.make();
          start.await();
          Object copy = version.read(Version.SERIALIZER.serialize(value));
          return ((Object[]) Version.get(copy, "r", "array"))[0] == copy;
        };
    ExecutorService threads = Executors.newFixedThreadPool(64);
    try {
      for (Future<Object> result : threads.invokeAll(Collections.nCopies(64, call))) {
        assertThat(result.get()).isEqualTo(true);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void staticInitializerAndHookMayCallTheSameSerializer() throws Exception {
    String classes =
        """
        class A implements Serializable {
          static final long serialVersionUID = 1;
          static final ObjectSerializer S = (ObjectSerializer) System.getProperties().get("serializer");
          static final Object FIRST = S.copy(new A());
          String text = "outer"; transient Object inner;
          private void writeObject(ObjectOutputStream out) throws IOException { out.defaultWriteObject(); out.writeObject(S.serialize(List.of("inner"))); }
          private void readObject(ObjectInputStream in) throws Exception { in.defaultReadObject(); inner = S.deserialize((byte[]) in.readObject()); }
        }""";
    System.getProperties().put("serializer", Version.SERIALIZER);
    try {
      byte[] bytes =
          Version.SERIALIZER.serialize(new Version(folder, classes, "return new A();").make());
      Object copy = new Version(folder, classes, "return null;").read(bytes);
      assertThat(List.of(Version.get(copy, "text"), Version.get(copy, "inner")))
          .containsExactly("outer", List.of("inner"));
    } finally {
      System.getProperties().remove("serializer");
    }
  }
}
