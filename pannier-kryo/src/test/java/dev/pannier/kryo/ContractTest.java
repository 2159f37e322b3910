package dev.pannier.kryo;

import static dev.pannier.kryo.Fixtures.KRYO;
import static dev.pannier.kryo.Fixtures.copy;
import static dev.pannier.kryo.Fixtures.kryoBuilder;
import static dev.pannier.kryo.Fixtures.listOf;
import static dev.pannier.kryo.Fixtures.replace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import dev.pannier.kryo.Fixtures.Box;
import dev.pannier.kryo.Fixtures.OwnLoader;
import dev.pannier.kryo.Fixtures.Point;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ContractTest {

  private static List<ObjectSerializer> serializers() {
    return List.of(
        kryoBuilder().build(),
        HeaderlessTest.reading(HeaderlessTest::setUpChunked).writeFallback().build());
  }

  @Test
  void eachResultBelongsToItsCallsLoader() {
    for (ObjectSerializer serializer : serializers()) {
      byte[] bytes = serializer.serialize(new Ticket());
      ClassLoader first = new OwnLoader(Ticket.class);
      for (ClassLoader loader :
          List.of(first, new OwnLoader(Ticket.class), first, getClass().getClassLoader())) {
        assertThat(serializer.<Object>deserialize(bytes, loader).getClass().getClassLoader())
            .isSameAs(loader);
      }
    }
  }

  private static WeakReference<ClassLoader> useAndDropALoader(ObjectSerializer serializer) {
    ClassLoader loader = new OwnLoader(Ticket.class);
    byte[] bytes = serializer.serialize(HeaderlessTest.order(new Ticket()));
    assertThat(serializer.serialize(serializer.deserialize(bytes, loader))).isEqualTo(bytes);
    return new WeakReference<>(loader);
  }

  /** Waits, since the JIT holds on to the class of a method for as long as it compiles it. */
  private static void assertCollected(WeakReference<?> reference) {
    await()
        .until(
            () -> {
              System.gc();
              return reference.refersTo(null);
            });
  }

  @Test
  void droppedLoaderIsCollected() {
    for (ObjectSerializer serializer : serializers()) {
      WeakReference<ClassLoader> loader = useAndDropALoader(serializer);
      assertCollected(loader);
      assertThat(serializer.copy("alive")).isEqualTo("alive");
    }
  }

  @Test
  void droppedLoaderIsCollectedThoughEveryCollectionFindsTheSerializerAtWork() {
    ObjectSerializer serializer = kryoBuilder().build();
    WeakReference<ClassLoader> loader = useAndDropALoader(serializer);
    byte[] bytes = KRYO.serialize(new byte[100_000]);
    await()
        .pollInSameThread()
        .until(
            () -> {
              InputStream collecting =
                  new ByteArrayInputStream(bytes) {
                    @Override
                    public synchronized int read(byte[] into, int offset, int length) {
                      if (pos < 50_000 && pos + length >= 50_000) {
                        System.gc();
                      }
                      return super.read(into, offset, length);
                    }
                  };
              assertThat(serializer.deserialize(collecting, byte[].class)).hasSize(100_000);
              return loader.refersTo(null);
            });
  }

  private static WeakReference<ClassLoader> useAndDropPannier() throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Callable<?> user =
          (Callable<?>) loader.loadClass(User.class.getName()).getConstructor().newInstance();
      assertThat(user.call()).isEqualTo(4);
      return new WeakReference<>(loader);
    }
  }

  /** Runs with a Pannier of its own. */
  public static final class User implements Callable<Integer> {
    @Override
    public Integer call() {
      List<Object> key = listOf(new Box(null));
      Object value =
          listOf(new Ticket(), Collections.unmodifiableList(listOf(1)), new Exception(), key);
      ((Box) key.get(0)).value = new HashSet<>(Set.of(key));
      return kryoBuilder()
          .classLoader(getClass().getClassLoader())
          .build()
          .copy((List<?>) value)
          .size();
    }
  }

  @Test
  void panniersOwnLoaderIsCollected() throws Exception {
    WeakReference<ClassLoader> loader = useAndDropPannier();
    assertCollected(loader);
  }

  @Test
  void valueIsNotKeptAfterTheCall() {
    for (ObjectSerializer serializer : serializers()) {
      WeakReference<Object> copy =
          new WeakReference<>(
              serializer.copy(new HashSet<>(Set.of(new Ticket()))).iterator().next());
      assertCollected(copy);
      assertThat(serializer.copy("alive")).isEqualTo("alive");
    }
  }

  @Test
  void manyThreadsMakeTheirFirstCallAtOnce() throws Exception {
    ObjectSerializer serializer = kryoBuilder().build();
    CyclicBarrier start = new CyclicBarrier(64);
    runAll(
        Executors.newFixedThreadPool(64),
        64,
        i ->
            () -> {
              start.await();
              return IntStream.range(0, 200)
                  .mapToObj(j -> listOf(new Point(i, "p" + j)))
                  .allMatch(value -> serializer.copy(value).equals(value));
            });
  }

  @Test
  @org.junit.jupiter.api.condition.EnabledForJreRange(minVersion = 21)
  void virtualThreadsShareAFewInstances() throws Exception {
    AtomicInteger instances = new AtomicInteger();
    ObjectSerializer serializer =
        kryoBuilder()
            .format(KryoFormat.builder().configure(kryo -> instances.incrementAndGet()).build())
            .build();
    ExecutorService virtual =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    runAll(virtual, 100_000, i -> () -> serializer.copy(new Point(i, "a")).x() == i);
    assertThat(instances).hasValueLessThan(1_000);
  }

  private static void runAll(
      ExecutorService executor, int count, IntFunction<Callable<Boolean>> task) throws Exception {
    try {
      for (Future<Boolean> result :
          executor.invokeAll(IntStream.range(0, count).mapToObj(task).toList())) {
        assertThat(result.get()).isTrue();
      }
    } finally {
      executor.shutdown();
    }
  }

  @Test
  void messageIsWrittenAsItIsProducedAndReadAsItArrives() {
    Box last = new Box("before");
    List<Object> value =
        Stream.<Object>generate(() -> new Box(new byte[1_000]))
            .limit(2_000)
            .collect(Collectors.toCollection(ArrayList::new));
    value.add(last);
    value.add(1_000, new Witness());
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            if (count > 100_000 && count < 1_000_000) {
              last.value = "after";
            }
          }
        };
    KRYO.serialize(new Box(value), out);
    Witness.source = new ByteArrayInputStream(out.toByteArray());

    List<?> copy = (List<?>) KRYO.deserialize(Witness.source, Box.class).value;

    assertThat(((Box) copy.get(2_001)).value).isEqualTo("after");
    assertThat(((Witness) copy.get(1_000)).unread).isGreaterThan(900_000);
  }

  /** Notes how much of the stream was unread when it was created. */
  static final class Witness {
    static ByteArrayInputStream source = new ByteArrayInputStream(new byte[0]);
    final transient int unread = source.available();
  }

  @Test
  void readsNoFurtherThanTheValue() {
    for (ObjectSerializer serializer : serializers()) {
      InputStream neverEnding =
          new ByteArrayInputStream(serializer.serialize(listOf(new Ticket(), new Object[0]))) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
              assertThat(available()).as("a socket would wait here").isPositive();
              return super.read(into, offset, length);
            }
          };
      assertThat(serializer.deserialize(neverEnding, ArrayList.class).size()).isEqualTo(2);
    }
  }

  @Test
  void failingStreamIsNotDamageAndLeavesNothingBehind() {
    IOException failure = new IOException("disk");
    byte[] bytes = KRYO.serialize(listOf(new byte[100_000]));
    InputStream failing =
        new java.io.SequenceInputStream(
            new ByteArrayInputStream(bytes, 0, 50_000),
            new InputStream() {
              @Override
              public int read() throws IOException {
                throw failure;
              }

              @Override
              public int read(byte[] into, int offset, int length) throws IOException {
                throw failure;
              }
            });
    assertThatThrownBy(() -> KRYO.deserialize(failing))
        .isExactlyInstanceOf(SerializationException.class)
        .hasRootCause(failure);
    assertThat(KRYO.serialize(KRYO.deserialize(bytes))).isEqualTo(bytes);
  }

  record Strict(String secret) {
    Strict {
      if (secret.endsWith("2")) {
        throw new IllegalArgumentException(secret);
      }
    }
  }

  @Test
  void errorQuotesNoValue() {
    byte[] bytes =
        replace(
            KRYO.serialize(new HashMap<>(Map.of("hunter key", new Strict("é hunter1")))),
            "hunter1",
            "hunter2");
    assertThatThrownBy(() -> KRYO.deserialize(bytes))
        .hasMessageContaining("constructor of")
        .hasMessageNotContaining("hunter");
  }
}
