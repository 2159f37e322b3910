package dev.pannier.storage.testkit;

import static dev.pannier.storage.testkit.Fixture.LONG;
import static dev.pannier.storage.testkit.Fixture.drain;
import static dev.pannier.storage.testkit.Fixture.resultOf;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.SerializationException;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.QueuedMessage;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageInterruptedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class QueueTests {
  private final Fixture fixture;
  private Storage storage;
  private ObjectQueue<Integer> queue;

  QueueTests(Fixture fixture) {
    this.fixture = fixture;
  }

  @BeforeEach
  void openQueue() {
    storage = fixture.storage;
    queue = storage.queue("jobs", Integer.class);
  }

  private ObjectQueue<Integer> bounded(int capacity) {
    return storage.queue("jobs", Integer.class, QueueOptions.defaults().capacity(capacity));
  }

  @Test
  void isFirstInFirstOut() {
    assertThat(queue.peek()).isEmpty();
    queue.put(1);
    queue.putAll(List.of(2, 3));
    queue.putAll(List.of());
    assertThat(queue.offer(4, ZERO)).isTrue();
    assertThat(queue.peek()).contains(1);
    assertThat(queue.size()).isEqualTo(4);
    assertThat(drain(queue)).containsExactly(1, 2, 3, 4);
    assertThat(queue.size()).isZero();
    assertThat(queue.poll(Duration.ofMillis(20))).isEmpty();
    assertThat(queue.receive(Duration.ofSeconds(Long.MIN_VALUE), job -> {})).isFalse();
  }

  @Test
  void carriesLargeMessages() {
    ObjectQueue<byte[]> blobs = storage.queue("blobs", byte[].class);
    blobs.put(Fixture.randomBytes(2_000_000));
    assertThat(Arrays.equals(blobs.poll().orElseThrow(), Fixture.randomBytes(2_000_000))).isTrue();
  }

  @Test
  void receivesInBulk() {
    List<List<Integer>> batches = new ArrayList<>();
    queue.putAll(List.of(1, 2, 3));
    assertThat(queue.receiveAll(2, ZERO, batches::add)).isEqualTo(2);
    assertThat(queue.receiveAll(Integer.MAX_VALUE, LONG, batches::add)).isEqualTo(1);
    assertThat(queue.receiveAll(2, ZERO, batches::add)).isZero();
    assertThat(batches).containsExactly(List.of(1, 2), List.of(3));
    assertThat(queue.size()).isZero();
  }

  @Test
  void putsAllOrNothing() {
    ObjectQueue<Integer> three = bounded(3);
    three.putAll(List.of(1, 2));
    assertThat(three.offerAll(List.of(3, 4), Duration.ofMillis(20))).isFalse();
    assertThatThrownBy(() -> three.putAll(List.of(3, 4, 5, 6)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> storage.queue("jobs", Object.class).putAll(List.of(3, new Thread())))
        .isInstanceOf(SerializationException.class);
    assertThat(drain(three)).containsExactly(1, 2);
  }

  @Test
  void wakesEveryConsumerThatHasAMessage() throws Exception {
    List<Future<Optional<Integer>>> consumers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      consumers.add(fixture.startWaiting(() -> queue.poll(LONG)));
    }
    queue.putAll(List.of(1, 2, 3));
    List<Integer> taken = new ArrayList<>();
    for (Future<Optional<Integer>> consumer : consumers) {
      taken.add(resultOf(consumer).orElseThrow());
    }
    assertThat(taken).containsExactlyInAnyOrder(1, 2, 3);
  }

  @Test
  void wakesAProducerHoweverRoomIsMade() throws Exception {
    ObjectQueue<Integer> one = bounded(1);
    one.put(0);
    for (Runnable makeRoom :
        List.<Runnable>of(
            one::poll,
            () -> one.receive(ZERO, job -> {}),
            one::clear,
            () -> storage.dropQueue("jobs"))) {
      assertThat(one.offer(1, ZERO)).isFalse();
      Future<Boolean> producer = fixture.startWaiting(() -> one.offer(2, LONG));
      makeRoom.run();
      assertThat(resultOf(producer)).isTrue();
      assertThat(one.size()).isEqualTo(1);
    }
  }

  @Test
  void honoursInterrupts() throws Exception {
    bounded(1).put(1);
    ObjectQueue<Integer> empty = storage.queue("empty", Integer.class);
    for (Runnable call :
        List.<Runnable>of(
            () -> bounded(1).put(2),
            () -> empty.poll(LONG),
            () -> empty.receive(LONG, job -> {}))) {
      Future<Boolean> stillInterrupted =
          fixture.startWaiting(
              () -> {
                assertThatThrownBy(call::run).isInstanceOf(StorageInterruptedException.class);
                return Thread.interrupted();
              });
      fixture.lastThread().interrupt();
      assertThat(resultOf(stillInterrupted)).isTrue();
    }
    assertThat(drain(queue)).containsExactly(1);
  }

  @Test
  void letsAHandlerUseAnyStoreAndItsOwnFullQueue() {
    ObjectQueue<Integer> one = bounded(1);
    ObjectStore<Integer> results = storage.store("results", Integer.class);
    one.put(1);
    one.receive(
        ZERO,
        job -> {
          one.putAll(List.of(2));
          one.put(3);
          one.receive(ZERO, inner -> results.put("sum", job + inner));
        });
    assertThat(results.get("sum")).contains(3);
    assertThat(drain(one)).containsExactly(3);
  }

  @Test
  void hidesAMessageWhileItIsHandled() {
    queue.put(1);
    assertThat(
            queue.receive(
                ZERO,
                job -> {
                  fixture.clock.advance(Duration.ofSeconds(2));
                  assertThat(queue.peek()).isEmpty();
                  assertThat(queue.poll()).isEmpty();
                  assertThat(queue.messages().map(QueuedMessage::attempts)).containsExactly(1);
                  assertThat(queue.size()).isEqualTo(1);
                }))
        .isTrue();
  }

  @Test
  void removesNoOtherMessageWhenTheHandledOneIsGone() {
    for (Runnable removal : List.<Runnable>of(queue::clear, () -> storage.dropQueue("jobs"))) {
      storage.dropQueue("jobs");
      queue.put(1);
      queue.receive(
          ZERO,
          job -> {
            removal.run();
            queue.put(2);
            RetryTests.failOnce(queue);
          });
      assertThat(queue.size()).isEqualTo(1);
    }
  }

  @Test
  void listsAndDropsByName() {
    storage.queue("other", Integer.class).put(1);
    queue.put(2);
    assertThat(storage.queueNames()).containsExactly("jobs", "other");
    assertThat(storage.dropQueue("jobs")).isTrue();
    assertThat(storage.dropQueue("jobs")).isFalse();
    assertThat(queue.poll()).isEmpty();
    assertThat(storage.queueNames()).containsExactly("other");
    assertThat(storage.storeNames()).isEmpty();
  }

  @Test
  void listsMessagesWithoutTakingThem() {
    List<Integer> jobs = IntStream.range(0, 600).boxed().toList();
    queue.putAll(jobs);
    assertThat(queue.messages().map(m -> Fixture.NATIVE.deserialize(m.bytes(), Integer.class)))
        .containsExactlyElementsOf(jobs);
    assertThat(queue.size()).isEqualTo(600);
  }

  @Test
  void deliversEachMessageOnceAmongManyThreads() throws Exception {
    ObjectQueue<Integer> ten = bounded(10);
    List<Integer> handled = Collections.synchronizedList(new ArrayList<>());
    fixture.inParallel(
        8,
        thread -> {
          for (int i = 0; i < 200; i++) {
            if (thread < 4) {
              ten.put(thread * 200 + i);
            } else if (thread < 6) {
              assertThat(ten.receive(LONG, handled::add)).isTrue();
            } else {
              handled.add(ten.poll(LONG).orElseThrow());
            }
          }
        });
    assertThat(handled.stream().sorted().toList())
        .isEqualTo(IntStream.range(0, 800).boxed().toList());
    assertThat(ten.size()).isZero();
  }
}
