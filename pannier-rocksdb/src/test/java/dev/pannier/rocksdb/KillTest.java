package dev.pannier.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a JVM under load at a random moment, again and again on one directory, and checks the
 * directory against what the JVM reported. {@code bin/kill-test} runs many rounds.
 */
final class KillTest {
  private static final int ROUNDS = Integer.getInteger("pannier.killRounds", 4);
  private static final long SEED = Long.getLong("pannier.killSeed", 1);

  @TempDir Path directory;
  @TempDir Path scratch;

  /** The serial numbers that each key may have: the last acknowledged, and one under way. */
  private final Map<String, Set<Long>> possible = new HashMap<>();

  private final Set<Long> unhandled = new HashSet<>();
  private final Set<Long> handled = new HashSet<>();
  private final Set<Long> removed = new HashSet<>();
  private final Set<Long> adding = new HashSet<>();
  private long acknowledged;

  /** A poll that was under way may have removed its message, and not lived to report it. */
  private int mayBeLost;

  @Test
  void losesNothingAndLeavesNothing() throws Exception {
    Random random = new Random(SEED);
    for (int round = 1; round <= ROUNDS; round++) {
      // Every fifth kill may strike while the directory is being opened and recovered.
      boolean early = round % 5 == 0;
      Child child = new Child(scratch, List.of(), KillLoad.class, directory, round);
      try (child) {
        if (!early) {
          child.awaitLine("added ");
        }
        Thread.sleep(200 + random.nextInt(600));
        child.checkAlive();
      }
      child.lines().forEach(this::learn);
      if (early) {
        org.assertj.core.util.Files.delete(child.temporaryDirectory().toFile());
      } else {
        assertThat(child.temporaryDirectory()).isEmptyDirectory();
      }
      // After a mere look, it is the next child that has to recover.
      DiskOptions options = DiskOptions.defaults().readOnly(round % 2 == 1 && round < ROUNDS);
      try (Storage storage = DiskStorage.open(directory, Child.SERIALIZER, options)) {
        long large = checkStores(storage) + checkQueue(storage);
        if (!options.readOnly()) {
          assertThat(directory.resolve("values").toFile().list()).hasSize((int) large);
        }
      }
    }
    assertThat(acknowledged).isPositive();
    System.out.printf("%d kills, %d acknowledged changes%n", ROUNDS, acknowledged);
    checkThatEverythingDrains();
  }

  private void learn(String line) {
    String[] words = line.split(" ", -1);
    long serial = words.length > 1 ? Long.parseLong(words[1]) : 0;
    switch (words[0]) {
      case "setting" -> possible.computeIfAbsent(words[2], key -> only(0)).add(serial);
      case "set" -> possible.put(words[2], only(serial));
      case "adding" -> adding.add(serial);
      case "added" -> LongStream.range(serial, serial + KillLoad.BATCH).forEach(unhandled::add);
      case "handled" -> handled.add(serial);
      case "removed" -> removed.add(serial);
      case "polling" -> mayBeLost = 1;
      case "polled" -> {
        mayBeLost = 0;
        handled.add(serial);
        assertThat(serial == 0 || removed.add(serial)).as("polled only once").isTrue();
      }
      default -> assertThat(line).isEqualTo("ready");
    }
    acknowledged += List.of("set", "added", "removed").contains(words[0]) ? 1 : 0;
  }

  private static Set<Long> only(long serial) {
    return new HashSet<>(Set.of(serial));
  }

  /** Returns the number of large values. */
  private long checkStores(Storage storage) {
    ObjectStore<byte[]> store = storage.store("store", byte[].class);
    possible.replaceAll(
        (key, serials) -> {
          long found = store.get(key).map(KillLoad::serialOf).orElse(0L);
          assertThat(serials).as(key).contains(found);
          return only(found);
        });
    Map<String, byte[]> batch = storage.store("batch", byte[].class).getAll(List.of("a", "b", "c"));
    assertThat(batch.size()).isIn(0, 3);
    assertThat(batch.values().stream().map(KillLoad::serialOf).distinct()).hasSizeLessThan(2);

    long large = 0;
    for (String name : storage.storeNames()) {
      ObjectStore<byte[]> each = storage.store(name, byte[].class);
      Collection<byte[]> values = each.getAll(each.keys().toList()).values();
      assertThat(each.size()).as(name).isEqualTo(values.size());
      large += countLarge(values.stream().map(KillLoad::serialOf));
    }
    return large;
  }

  private long checkQueue(Storage storage) {
    ObjectQueue<byte[]> queue = storage.queue("queue", byte[].class);
    List<Long> present =
        queue
            .messages()
            .map(message -> Child.SERIALIZER.deserialize(message.bytes(), byte[].class))
            .map(KillLoad::serialOf)
            .toList();
    assertThat(queue.size()).isEqualTo(present.size());
    assertThat(queue.deadLetters()).isEmpty();
    assertThat(present).doesNotHaveDuplicates().noneMatch(removed::contains);
    handled.addAll(present);
    for (long first : adding) {
      List<Long> batch = LongStream.range(first, first + KillLoad.BATCH).boxed().toList();
      if (batch.stream().anyMatch(handled::contains)) {
        unhandled.addAll(batch);
      }
    }
    unhandled.removeAll(handled);
    assertThat(unhandled).as("lost messages").hasSizeLessThanOrEqualTo(mayBeLost);
    mayBeLost = 0;
    List.of(adding, handled, unhandled).forEach(Set::clear);
    unhandled.addAll(present);
    return countLarge(present.stream());
  }

  private static long countLarge(Stream<Long> serials) {
    return serials.filter(serial -> KillLoad.value(serial).length >= KillLoad.LARGE).count();
  }

  private void checkThatEverythingDrains() {
    try (Storage storage = DiskStorage.open(directory, Child.SERIALIZER)) {
      ObjectQueue<byte[]> queue = storage.queue("queue", byte[].class);
      while (queue.size() > 0) {
        unhandled.remove(KillLoad.serialOf(queue.poll(Duration.ofMinutes(1)).orElseThrow()));
      }
      assertThat(unhandled).isEmpty();
      storage.storeNames().forEach(storage::dropStore);
    }
    assertThat(directory.resolve("values")).isEmptyDirectory();
  }
}
