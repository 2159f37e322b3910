package dev.pannier.storage.testkit;

import static org.awaitility.Awaitility.await;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.SerializationException;
import dev.pannier.storage.Location;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageListener;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** The storage under test, its clock, what its listener heard, and threads to use it from. */
final class Fixture implements StorageListener {
  static final ObjectSerializer NATIVE = builder().build();
  static final ObjectSerializer JAVA = builder().format("java").build();

  /** A timeout that never passes, so a call that returns has been woken. */
  static final Duration LONG = Duration.ofDays(1);

  /**
   * Far more than a busy machine needs, and less than the minute after which a cluster wakes all.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  final ManualClock clock = new ManualClock();
  final List<String> events = Collections.synchronizedList(new ArrayList<>());
  Storage storage;
  Consumer<Location> onOtherFormat = location -> {};

  private final List<Thread> threads = new ArrayList<>();

  record Order(String id, int quantity) implements Serializable {}

  /** The next version of {@link Order}, to a serializer that is told so. */
  record NewerOrder(String id, int quantity, String note) {}

  static Pannier.Builder builder() {
    return Pannier.builder().allow("dev.pannier.storage.testkit.*");
  }

  static ObjectSerializer olderReader() {
    return builder().renamedClass(NewerOrder.class.getName(), Order.class).build();
  }

  /** Returns a view that stores byte arrays as they are. */
  Storage raw() {
    return storage.withSerializer(new Verbatim());
  }

  static byte[] cutMessage() {
    byte[] whole = NATIVE.serialize(new Order("cut", 1));
    return Arrays.copyOf(whole, whole.length - 2);
  }

  static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  <R> FutureTask<R> start(Callable<R> task) {
    FutureTask<R> future = new FutureTask<>(task);
    Thread thread = new Thread(future);
    threads.add(thread);
    thread.start();
    return future;
  }

  /** Starts a task, and returns once its thread has been asleep for a while. */
  <R> FutureTask<R> startWaiting(Callable<R> task) {
    FutureTask<R> future = start(task);
    Thread thread = lastThread();
    patiently()
        .failFast("the call did not wait", future::isDone)
        .during(Duration.ofMillis(20))
        .until(() -> thread.getState() == Thread.State.TIMED_WAITING);
    return future;
  }

  static <R> R resultOf(Future<R> woken) throws Exception {
    return woken.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  static ConditionFactory patiently() {
    return await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(2))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }

  Thread lastThread() {
    return threads.get(threads.size() - 1);
  }

  void inParallel(int count, IntConsumer task) throws Exception {
    List<Future<Object>> futures = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int number = i;
      futures.add(start(Executors.callable(() -> task.accept(number))));
    }
    for (Future<Object> future : futures) {
      future.get();
    }
  }

  static <T> List<T> drain(ObjectQueue<T> queue) {
    return Stream.generate(queue::poll).takeWhile(Optional::isPresent).map(Optional::get).toList();
  }

  void close() {
    if (storage != null) {
      storage.close();
    }
    threads.forEach(Thread::interrupt);
  }

  @Override
  public void unreadable(Location location, SerializationException failure) {
    events.add("unreadable " + location.name() + " " + failure.getClass().getSimpleName());
  }

  @Override
  public void retryScheduled(Location location, int attempts, Duration delay, Throwable failure) {
    events.add("retry " + attempts + " " + delay);
  }

  @Override
  public void deadLettered(Location location, int attempts, String error) {
    events.add("dead " + attempts);
  }

  @Override
  public void fieldSkipped(Location location, Class<?> type, String field) {
    events.add("skipped " + location.key() + " " + field);
  }

  @Override
  public void otherFormatRead(Location location, String format) {
    events.add("format " + location.key() + " " + format);
    onOtherFormat.accept(location);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static final class Verbatim implements ObjectSerializer {
    @Override
    public byte[] serialize(Object value) {
      return (byte[]) value;
    }

    @Override
    public void serialize(Object value, OutputStream out) {
      throw new UnsupportedOperationException();
    }

    @Override
    public <T> T deserialize(byte[] bytes, ClassLoader loader) {
      return (T) bytes;
    }

    @Override
    public <T> T deserialize(InputStream in, ClassLoader loader) {
      throw new UnsupportedOperationException();
    }
  }
}
