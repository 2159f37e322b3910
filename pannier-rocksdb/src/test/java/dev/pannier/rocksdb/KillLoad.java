package dev.pannier.rocksdb;

import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StoreOptions;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/**
 * The child of {@link KillTest}: many threads that use one storage until they are killed. Each
 * reports what it is about to do, and then that it has been acknowledged.
 */
final class KillLoad {
  static final int LARGE = 64 << 10;
  static final int BATCH = 3;

  private static final Duration BRIEF = Duration.ofMillis(20);

  private final AtomicLong serials;
  private final Storage storage;

  private KillLoad(Storage storage, long round) {
    this.storage = storage;
    this.serials = new AtomicLong(round * 1_000_000_000);
  }

  public static void main(String[] arguments) {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace();
          Runtime.getRuntime().halt(1);
        });
    long round = Long.parseLong(arguments[1]);
    DiskOptions options = DiskOptions.defaults().sync(round % 3 != 0);
    KillLoad load =
        new KillLoad(DiskStorage.open(Path.of(arguments[0]), Child.SERIALIZER, options), round);
    for (int i = 0; i < 3; i++) {
      String keys = "t" + i;
      repeat(() -> load.change(keys));
      repeat(load::consume);
    }
    repeat(load::produce);
    repeat(load::produce);
    repeat(load::poll);
    repeat(load::putBatch);
    repeat(load::churn);
    Child.report("ready");
  }

  private static void repeat(Runnable step) {
    new Thread(
            () -> {
              while (true) {
                step.run();
              }
            })
        .start();
  }

  /** Returns a value that holds its serial number, and can be checked against it. */
  static byte[] value(long serial) {
    SplittableRandom random = new SplittableRandom(serial);
    byte[] value = new byte[(random.nextInt(12) == 0 ? LARGE : 8) + random.nextInt(2000)];
    random.nextBytes(value);
    ByteBuffer.wrap(value).putLong(serial);
    return value;
  }

  static long serialOf(byte[] value) {
    long serial = ByteBuffer.wrap(value).getLong();
    if (!Arrays.equals(value, value(serial))) {
      throw new AssertionError("The value " + serial + " has changed");
    }
    return serial;
  }

  private void change(String keys) {
    ObjectStore<byte[]> store = storage.store("store", byte[].class);
    String key = keys + "-" + ThreadLocalRandom.current().nextInt(50);
    int kind = ThreadLocalRandom.current().nextInt(5);
    long serial = kind == 0 ? 0 : serials.incrementAndGet();
    Child.report("setting " + serial + " " + key);
    switch (kind) {
      case 0 -> store.remove(key);
      case 1 -> store.update(key, old -> value(serial));
      default -> store.put(key, value(serial));
    }
    Child.report("set " + serial + " " + key);
  }

  private void putBatch() {
    byte[] value = value(serials.incrementAndGet());
    storage.store("batch", byte[].class).putAll(Map.of("a", value, "b", value, "c", value));
  }

  private void churn() {
    StoreOptions options = StoreOptions.defaults().maxEntries(30);
    long serial = serials.incrementAndGet();
    storage.store("churn", byte[].class, options).put("k" + serial, value(serial));
    switch (ThreadLocalRandom.current().nextInt(100)) {
      case 0 -> storage.store("churn", byte[].class).clear();
      case 1 -> storage.dropStore("churn");
      default -> {}
    }
  }

  private ObjectQueue<byte[]> queue() {
    return storage.queue(
        "queue",
        byte[].class,
        QueueOptions.defaults().capacity(500).maxAttempts(1000).backOff(BRIEF, BRIEF));
  }

  private void produce() {
    long first = serials.getAndAdd(BATCH) + 1;
    Child.report("adding " + first);
    queue().putAll(LongStream.range(first, first + BATCH).mapToObj(KillLoad::value).toList());
    Child.report("added " + first);
  }

  private void poll() {
    Child.report("polling");
    Child.report("polled " + queue().poll(BRIEF).map(KillLoad::serialOf).orElse(0L));
  }

  private void consume() {
    List<Long> handled = new ArrayList<>();
    try {
      queue()
          .receiveAll(
              ThreadLocalRandom.current().nextInt(1, 5),
              BRIEF,
              messages -> {
                if (ThreadLocalRandom.current().nextInt(10) == 0) {
                  throw new TimeoutException();
                }
                messages.forEach(message -> handled.add(serialOf(message)));
                handled.forEach(serial -> Child.report("handled " + serial));
              });
      handled.forEach(serial -> Child.report("removed " + serial));
    } catch (TimeoutException failedOnPurpose) {
      // The messages will come again.
    }
  }
}
