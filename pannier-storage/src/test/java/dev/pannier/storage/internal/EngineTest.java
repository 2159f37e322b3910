package dev.pannier.storage.internal;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.SerializationException;
import dev.pannier.storage.Location;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.QueuedMessage;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageListener;
import dev.pannier.storage.StorageOptions;
import dev.pannier.storage.internal.memory.MemoryBackend;
import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteQueue;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the layer above the backends does by itself, seen through a memory backend with leases. */
@Timeout(300)
final class EngineTest {
  private static final ObjectSerializer SERIALIZER = Pannier.builder().build();
  private static final Duration MILLISECOND = Duration.ofMillis(1);

  private final AtomicLong time = new AtomicLong(1000);
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final Backend memory = new MemoryBackend(() -> Instant.ofEpochMilli(time.get()));

  private Storage open(Duration leaseTime, StorageOptions options) {
    Backend backend =
        proxy(
            Backend.class,
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "leaseTime" -> Optional.of(leaseTime);
                  case "queue" -> recording(memory.queue((String) arguments[0]));
                  default -> method.invoke(memory, arguments);
                });
    return Storage.on(backend, SERIALIZER, options);
  }

  private ByteQueue recording(ByteQueue queue) {
    return proxy(
        ByteQueue.class,
        (self, method, arguments) -> {
          Object result = method.invoke(queue, arguments);
          calls.add(method.getName());
          return result;
        });
  }

  private static <T> T proxy(Class<T> type, java.lang.reflect.InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Test
  void renewsALeaseWhileItsHandlerRuns() {
    try (Storage storage = open(Duration.ofMillis(30), StorageOptions.defaults())) {
      ObjectQueue<String> queue = storage.queue("q", String.class);
      queue.put("slow");
      queue.receive(
          ZERO,
          message -> {
            time.addAndGet(60_000);
            calls.clear();
            // The first renewal may have read the clock before it moved.
            await().forever().until(() -> calls.size() >= 2);
            assertThat(queue.poll()).isEmpty();
          });
      assertThat(queue.size()).isZero();
    }
  }

  @Test
  void passesOnAMessageWhoseLeaseRanOutAndIgnoresTheLateConsumer() {
    try (Storage storage = open(Duration.ofHours(1), StorageOptions.defaults())) {
      ObjectQueue<String> queue = storage.queue("q", String.class);
      queue.put("lost");
      queue.receive(
          ZERO,
          late -> {
            time.addAndGet(Duration.ofHours(1).toMillis());
            assertThatThrownBy(() -> queue.receive(ZERO, Integer::parseInt))
                .isInstanceOf(NumberFormatException.class);
          });
      assertThat(queue.messages().map(QueuedMessage::attempts)).containsExactly(2);
    }
  }

  @Test
  void waitsWithoutPolling() {
    try (Storage storage = open(Duration.ofHours(1), StorageOptions.defaults())) {
      assertThat(storage.queue("q", String.class).poll(Duration.ofMillis(300))).isEmpty();
      assertThat(Collections.frequency(calls, "claim")).isLessThanOrEqualTo(3);
    }
  }

  @Test
  void carriesOnWhenTheListenerThrows() {
    StorageListener broken =
        new StorageListener() {
          @Override
          public void unreadable(Location location, SerializationException failure) {
            throw new IllegalStateException("on purpose");
          }
        };
    try (Storage storage = open(Duration.ofHours(1), StorageOptions.defaults().listener(broken))) {
      storage.queue("q", Object.class).putAll(List.of("not a number", 7));
      assertThat(storage.queue("q", int.class).poll(MILLISECOND)).contains(7);
    }
  }

  @Test
  void letsNoCloseReturnWhileAnotherIsUnderWay() throws Exception {
    CountDownLatch closing = new CountDownLatch(1);
    Backend slow =
        proxy(
            Backend.class,
            (self, method, arguments) -> {
              if (method.getName().equals("close")) {
                closing.countDown();
                Thread.sleep(100);
                calls.add("closed");
              }
              return method.invoke(memory, arguments);
            });
    Storage storage = Storage.on(slow, SERIALIZER, StorageOptions.defaults());
    new Thread(storage::close).start();
    closing.await();

    storage.close();
    assertThat(calls).containsExactly("closed");
  }

  public static final class Opener implements Supplier<Storage> {
    @Override
    public Storage get() {
      return Storage.inMemory(Pannier.builder().build());
    }
  }

  private static final class Application extends ClassLoader {
    Application() {
      super(EngineTest.class.getClassLoader());
    }

    Storage openStorage() throws IOException, ReflectiveOperationException {
      Thread thread = Thread.currentThread();
      ClassLoader context = thread.getContextClassLoader();
      thread.setContextClassLoader(this);
      try (InputStream in = Opener.class.getResourceAsStream("EngineTest$Opener.class")) {
        byte[] code = in.readAllBytes();
        Class<?> opener = defineClass(null, code, 0, code.length);
        return (Storage) ((Supplier<?>) opener.getConstructor().newInstance()).get();
      } finally {
        thread.setContextClassLoader(context);
      }
    }
  }

  @Test
  @SuppressWarnings("UnusedVariable") // The variable is cleared for the collector.
  void pinsNoLoaderOfTheApplicationThatOpenedIt() throws Exception {
    Application application = new Application();
    try (Storage storage = application.openStorage()) {
      WeakReference<Application> loader = new WeakReference<>(application);
      application = null;
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> {
                System.gc();
                return loader.refersTo(null);
              });
      assertThat(storage.storeNames()).isEmpty();
    }
  }
}
