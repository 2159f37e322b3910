package dev.pannier.storage.testkit;

import static dev.pannier.storage.testkit.Fixture.LONG;
import static dev.pannier.storage.testkit.Fixture.drain;
import static dev.pannier.storage.testkit.Fixture.resultOf;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.Pannier;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.QueuedMessage;
import dev.pannier.storage.Storage;
import dev.pannier.storage.testkit.Fixture.Order;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class RetryTests {
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration LONGEST_DELAY = Duration.ofMinutes(5);

  private final Fixture fixture;
  private Storage storage;
  private ObjectQueue<Integer> queue;

  RetryTests(Fixture fixture) {
    this.fixture = fixture;
  }

  @BeforeEach
  void openQueue() {
    storage = fixture.storage;
    queue = storage.queue("jobs", Integer.class);
  }

  private ObjectQueue<Integer> withAttempts(int attempts) {
    return storage.queue("jobs", Integer.class, QueueOptions.defaults().maxAttempts(attempts));
  }

  static void failOnce(ObjectQueue<?> queue) {
    IOException failure = new IOException("no route");
    assertThatThrownBy(
            () ->
                queue.receive(
                    ZERO,
                    job -> {
                      throw failure;
                    }))
        .isSameAs(failure);
  }

  @Test
  void letsLaterMessagesPassOneThatBacksOff() {
    queue.putAll(List.of(1, 2, 3));
    failOnce(queue);
    assertThat(queue.poll()).contains(2);
    assertThat(queue.peek()).contains(3);
    fixture.clock.advance(SECOND);
    assertThat(queue.peek()).contains(1);
    assertThat(drain(queue)).containsExactly(1, 3);
    assertThat(fixture.events).containsExactly("retry 1 PT1S");
  }

  @Test
  void doublesTheDelayAndGivesUpAfterTwentyAttempts() {
    Instant put = fixture.clock.instant();
    queue.put(7);
    for (int attempt = 1; attempt < 20; attempt++) {
      failOnce(queue);
      fixture.clock.advance(Duration.ofSeconds(Math.min(1L << (attempt - 1), 300)).minusMillis(1));
      assertThat(queue.poll()).isEmpty();
      fixture.clock.advance(Duration.ofMillis(1));
    }
    failOnce(queue);

    assertThat(queue.size()).isZero();
    assertThat(fixture.events).hasSize(20).endsWith("retry 19 PT5M", "dead 20");
    QueuedMessage dead = queue.deadLetters().findFirst().orElseThrow();
    assertThat(dead.attempts()).isEqualTo(20);
    assertThat(dead.time()).isEqualTo(put);
    assertThat(dead.deadSince()).contains(fixture.clock.instant());
    assertThat(dead.error()).contains("java.io.IOException: no route");

    assertThat(queue.retryDeadLetter(dead.id())).isTrue();
    assertThat(queue.retryDeadLetter(dead.id())).isFalse();
    assertThat(queue.removeDeadLetter(dead.id())).isFalse();
    assertThat(queue.messages().map(QueuedMessage::attempts)).containsExactly(0);
    assertThat(drain(queue)).containsExactly(7);
    assertThat(queue.deadLetters()).isEmpty();
  }

  @Test
  void outlastsATenMinuteOutage() {
    List<Integer> handled = new ArrayList<>();
    queue.putAll(List.of(1, 2, 3, 4, 5));
    for (int second = 0; second < 600; second++) {
      while (queue.peek().isPresent()) {
        failOnce(queue);
      }
      fixture.clock.advance(SECOND);
    }
    fixture.clock.advance(LONGEST_DELAY);
    while (queue.receive(ZERO, handled::add)) {}
    assertThat(handled).containsExactly(1, 2, 3, 4, 5);
    assertThat(queue.deadLetters()).isEmpty();
  }

  @Test
  void wakesAWaitingConsumerWhenARetryFallsDue() throws Exception {
    fixture.clock.start();
    Duration delay = Duration.ofMillis(50);
    ObjectQueue<Integer> quick =
        storage.queue("jobs", Integer.class, QueueOptions.defaults().backOff(delay, delay));
    List<Future<Optional<Integer>>> other = new ArrayList<>();
    quick.put(1);
    assertThatThrownBy(
            () ->
                quick.receive(
                    ZERO,
                    job -> {
                      other.add(fixture.startWaiting(() -> quick.poll(LONG)));
                      throw new AssertionError("an error counts too");
                    }))
        .hasMessage("an error counts too");
    assertThat(resultOf(other.get(0))).contains(1);
  }

  @Test
  void buriesOnlyTheBadMessageOfABatch() {
    for (int attempts : new int[] {1, 3}) {
      ObjectQueue<Integer> limited = withAttempts(attempts);
      List<Integer> handled = new ArrayList<>();
      limited.putAll(List.of(1, 13, 2));
      while (limited.size() > 0) {
        try {
          limited.receiveAll(
              10,
              ZERO,
              jobs -> {
                if (jobs.contains(13)) {
                  throw new IllegalStateException();
                }
                handled.addAll(jobs);
              });
        } catch (IllegalStateException expected) {
          fixture.clock.advance(LONGEST_DELAY);
        }
      }
      assertThat(handled).containsExactly(1, 2);
      assertThat(limited.retryDeadLetters()).isEqualTo(1);
      assertThat(drain(limited)).containsExactly(13);
    }
  }

  @Test
  void buriesDamagedBytesAtOnceAndPassesOverThem() {
    ObjectQueue<Order> orders = storage.queue("orders", Order.class);
    ObjectQueue<byte[]> raw = fixture.raw().queue("orders", byte[].class);
    List<Order> good = List.of(new Order("a", 1), new Order("b", 2), new Order("c", 3));
    for (Order order : good) {
      raw.put(Fixture.cutMessage());
      orders.put(order);
    }

    assertThat(orders.peek()).contains(good.get(0));
    assertThat(orders.deadLetters()).isEmpty();
    assertThat(orders.poll()).contains(good.get(0));
    assertThat(orders.receiveAll(9, ZERO, all -> assertThat(all).isEqualTo(good.subList(1, 3))))
        .isEqualTo(2);
    assertThat(orders.size()).isZero();
    assertThat(orders.deadLetters())
        .hasSize(3)
        .allSatisfy(dead -> assertThat(dead.bytes()).isEqualTo(Fixture.cutMessage()));
    assertThat(fixture.events).contains("unreadable orders DamagedDataException", "dead 1");
  }

  @Test
  void leavesAMessageItCannotReadToANewerConsumer() {
    ObjectQueue<Object> newer = storage.withSerializer(Fixture.JAVA).queue("any", Object.class);
    ObjectQueue<Object> older =
        storage.withSerializer(Pannier.builder().build()).queue("any", Object.class);
    newer.put("another format");
    storage.queue("any", Object.class).put(new Order("unknown class", 1));
    older.put("readable");

    assertThat(drain(older)).containsExactly("readable");
    assertThat(fixture.events)
        .containsExactly(
            "unreadable any UnreadableFormatException",
            "retry 1 PT1S",
            "unreadable any UnavailableClassException",
            "retry 1 PT1S");
    fixture.clock.advance(SECOND);
    assertThat(drain(newer)).containsExactly("another format", new Order("unknown class", 1));
  }

  @Test
  void keepsDeadLettersThroughAClearButNotADrop() {
    ObjectQueue<Integer> once = withAttempts(1);
    once.putAll(List.of(1, 2, 3, 4));
    failOnce(once);
    failOnce(once);
    failOnce(queue);
    once.clear();
    fixture.clock.advance(SECOND);
    assertThat(once.size()).isZero();
    assertThat(once.poll()).isEmpty();

    List<QueuedMessage> dead = once.deadLetters().toList();
    assertThat(dead).hasSize(2);
    assertThat(once.removeDeadLetter(dead.get(0).id())).isTrue();
    assertThat(once.deadLetters().map(QueuedMessage::id)).containsExactly(dead.get(1).id());
    storage.dropQueue("jobs");
    assertThat(once.deadLetters()).isEmpty();
  }

  @Test
  void wakesAConsumerForADeadLetterThatIsPutBack() throws Exception {
    queue.put(1);
    failOnce(withAttempts(1));
    Future<Optional<Integer>> consumer = fixture.startWaiting(() -> queue.poll(LONG));
    assertThat(queue.retryDeadLetters()).isEqualTo(1);
    assertThat(resultOf(consumer)).contains(1);
  }
}
