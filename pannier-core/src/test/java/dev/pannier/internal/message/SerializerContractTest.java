package dev.pannier.internal.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pannier.LimitExceededException;
import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import dev.pannier.PostInitializable;
import dev.pannier.SerializationException;
import dev.pannier.internal.message.Samples.Verbatim;
import dev.pannier.spi.FormatContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SerializerContractTest {
  static List<String> formats() {
    return Samples.formats().stream().filter(format -> !format.equals("sized")).toList();
  }

  @ParameterizedTest
  @MethodSource("formats")
  void nullIsAValueButNotAnArgument(String format) {
    ObjectSerializer serializer = Samples.builder(format).build();
    byte[] bytes = serializer.serialize(null);
    assertThat(serializer.deserialize(bytes, String.class)).isNull();
    assertThat(serializer.<Object>copy(null)).isNull();
    TrackedInput in = new TrackedInput(bytes);
    for (Runnable call :
        List.<Runnable>of(
            () -> serializer.deserialize((byte[]) null),
            () -> serializer.deserialize((InputStream) null),
            () -> serializer.deserialize(bytes, (Class<?>) null),
            () -> serializer.deserialize(in, (Class<?>) null),
            () -> serializer.serialize("x", null),
            () -> serializer.writeFile("x", null),
            () -> serializer.readFile(null))) {
      assertThatIllegalArgumentException().isThrownBy(call::run);
    }
    assertThat(in.closed).isTrue();
  }

  @ParameterizedTest
  @MethodSource("formats")
  void closesWhatItReadsAndFlushesWhatItWrites(String format) {
    ObjectSerializer serializer = Samples.builder(format).build();
    List<String> calls = new ArrayList<>();
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            calls.add("flush");
          }

          @Override
          public void close() {
            calls.add("close");
          }
        };
    serializer.serialize("text", out);
    assertThat(calls).containsExactly("flush");

    TrackedInput good = new TrackedInput(out.toByteArray());
    TrackedInput bad = new TrackedInput(new byte[] {1});
    assertThat(serializer.deserialize(good, String.class)).isEqualTo("text");
    assertThatThrownBy(() -> serializer.deserialize(bad))
        .isInstanceOf(SerializationException.class);
    assertThat(good.closed && bad.closed).isTrue();
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aFailingStreamIsNotDamage(String format) {
    EOFException failure = new EOFException("connection lost");
    InputStream broken =
        new InputStream() {
          @Override
          public int read(byte[] target, int offset, int length) throws IOException {
            throw failure;
          }

          @Override
          public int read() throws IOException {
            throw failure;
          }
        };
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(byte[] source, int offset, int length) throws IOException {
            throw failure;
          }

          @Override
          public void write(int b) throws IOException {
            throw failure;
          }
        };
    byte[] value = Samples.noise(200_000);
    for (boolean checksum : new boolean[] {false, true}) {
      ObjectSerializer serializer = Samples.builder(format).checksum(checksum).build();
      InputStream start = new ByteArrayInputStream(serializer.serialize(value), 0, 100_000);
      for (Runnable call :
          List.<Runnable>of(
              () -> serializer.deserialize(broken),
              () -> serializer.deserialize(new SequenceInputStream(start, broken)),
              () -> serializer.serialize("small", full),
              () -> serializer.serialize(value, full))) {
        assertThatThrownBy(call::run)
            .isExactlyInstanceOf(SerializationException.class)
            .hasMessageContaining("the stream: java.io.EOFException: connection lost")
            .hasCause(failure);
      }
    }
  }

  @Test
  void translatesWhatAFormatThrows() {
    Verbatim rethrowing =
        new Verbatim() {
          @Override
          public void write(Object value, OutputStream out, FormatContext context) {
            if (value instanceof Error error) {
              throw error;
            }
            throw (RuntimeException) value;
          }
        };
    ObjectSerializer serializer = Pannier.builder().format("r", rethrowing).build();
    for (Throwable thrown :
        List.of(new IllegalArgumentException("secret"), new NoSuchMethodError("secret"))) {
      assertThatThrownBy(() -> serializer.serialize(thrown))
          .isExactlyInstanceOf(SerializationException.class)
          .hasMessage(
              "Writing the value failed with %s. See the cause", thrown.getClass().getName())
          .hasCause(thrown);
    }
    for (Throwable thrown : List.of(new StackOverflowError(), new OutOfMemoryError())) {
      assertThatThrownBy(() -> serializer.serialize(thrown))
          .isInstanceOf(LimitExceededException.class)
          .hasCause(thrown);
    }
  }

  @Test
  void streamsMoreThanAnArrayCouldHold() {
    byte[] megabyte = new byte[1 << 20];
    long[] received = {0};
    Verbatim endless =
        new Verbatim() {
          @Override
          public void write(Object value, OutputStream out, FormatContext context)
              throws IOException {
            for (int i = 0; i < 2_100; i++) {
              out.write(megabyte);
              assertThat(received[0]).isGreaterThan((long) i << 20);
            }
          }
        };
    OutputStream counter =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] source, int offset, int length) {
            received[0] += length;
          }
        };
    Pannier.builder().format("e", endless).maxMessageSize(3L << 30).build().serialize("", counter);
    assertThat(received[0]).isEqualTo((2_100L << 20) + 5);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void handsTheRootItsContext(String format) {
    ObjectSerializer alone = Samples.builder(format).build();
    assertThat(alone.copy(new Reconnecting()).context.defaultSerializer()).isSameAs(alone);
    assertThat(alone.copy(List.of(new Reconnecting())).get(0).context).isNull();

    ObjectSerializer seeded = Pannier.builder(alone).build();
    assertThat(seeded.copy(new Reconnecting()).context.defaultSerializer()).isSameAs(seeded);

    PannierContext context = PannierContext.builder().serializer("main", alone).build();
    byte[] bytes = alone.serialize(new Reconnecting());
    for (ObjectSerializer bound :
        List.of(context.serializer("main"), Samples.builder(format).context(context).build())) {
      assertThat(bound.deserialize(bytes, Reconnecting.class).context).isSameAs(context);
      assertThat(bound.deserialize(new ByteArrayInputStream(bytes), Reconnecting.class).context)
          .isSameAs(context);
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aFailedInitializationFailsTheRead(String format) {
    assertThatThrownBy(() -> Samples.builder(format).build().copy(new NeedsService()))
        .isExactlyInstanceOf(SerializationException.class)
        .hasMessageStartingWith(NeedsService.class.getName() + ".postInitialize failed with")
        .rootCause()
        .hasMessageContaining("no service of type java.lang.Runnable");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void takesThePassedLoaderThenTheConfiguredThenTheThreads(String format) throws Exception {
    ClassLoader passed = new Isolating();
    ClassLoader configured = new Isolating();
    ClassLoader threads = new Isolating();
    ObjectSerializer plain = Samples.builder(format).build();
    ObjectSerializer withLoader = Samples.builder(format).classLoader(configured).build();
    byte[] bytes = plain.serialize(new Isolated());
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(threads);
    try {
      Object foreign = withLoader.deserialize(bytes, passed);
      assertThat(loaderOf(foreign)).isSameAs(passed);
      assertThat(loaderOf(withLoader.deserialize(bytes))).isSameAs(configured);
      Object own = plain.deserialize(bytes);
      assertThat(loaderOf(own)).isSameAs(threads);
      assertThat(loaderOf(plain.copy(foreign))).isSameAs(passed);
      assertThat(loaderOf(plain.copy(new Isolated()))).isSameAs(Isolated.class.getClassLoader());
      assertThat(loaderOf(plain.copy(new Holder(own)).content())).isSameAs(threads);
      Thread.currentThread().setContextClassLoader(null);
      assertThat(plain.<Object>deserialize(bytes)).isInstanceOf(Isolated.class);
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void pinsNoLoader(String format) {
    ObjectSerializer serializer = Samples.builder(format).checksum(true).build();
    ClassLoader loader = new Isolating();
    WeakReference<ClassLoader> reference = new WeakReference<>(loader);
    serializer.serialize(serializer.deserialize(serializer.serialize(new Isolated()), loader));
    loader = null;
    await()
        .until(
            () -> {
              System.gc();
              return reference.refersTo(null);
            });
    assertThat(serializer.copy(new byte[1])).hasSize(1);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void servesManyThreadsAndItsOwnHooks(String format) throws Exception {
    ObjectSerializer serializer =
        Samples.builder(format).compression("deflate").checksum(true).build();
    Reentrant.serializer = serializer;
    List<Callable<Boolean>> tasks = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      byte[] data = Samples.compressible(i * 37);
      tasks.add(
          () -> {
            byte[] bytes = serializer.serialize(new Reentrant(data));
            return Arrays.equals(serializer.deserialize(bytes, Reentrant.class).data, data);
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(32);
    try {
      for (Future<Boolean> result : threads.invokeAll(tasks)) {
        assertThat(result.get()).isTrue();
      }
    } finally {
      threads.shutdown();
    }
  }

  private static ClassLoader loaderOf(Object value) {
    return value.getClass().getClassLoader();
  }

  record Holder(Object content) implements Serializable {}

  static final class Isolated implements Serializable {}

  /** Has a class {@link Isolated} of its own. */
  private static final class Isolating extends ClassLoader {
    Isolating() {
      super(SerializerContractTest.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.equals(Isolated.class.getName())) {
        return super.loadClass(name, resolve);
      }
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] code = in.readAllBytes();
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  static final class Reconnecting implements PostInitializable, Serializable {
    transient PannierContext context;

    @Override
    public void postInitialize(PannierContext context) {
      this.context = context;
    }
  }

  static final class NeedsService implements PostInitializable, Serializable {
    @Override
    public void postInitialize(PannierContext context) {
      context.service(Runnable.class).run();
    }
  }

  static final class Reentrant implements Serializable {
    static ObjectSerializer serializer;
    transient byte[] data;

    Reentrant(byte[] data) {
      this.data = data;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(serializer.serialize(data));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      data = serializer.deserialize((byte[]) in.readObject());
    }
  }

  private static final class TrackedInput extends ByteArrayInputStream {
    boolean closed;

    TrackedInput(byte[] bytes) {
      super(bytes);
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
