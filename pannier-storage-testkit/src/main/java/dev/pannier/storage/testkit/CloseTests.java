package dev.pannier.storage.testkit;

import static dev.pannier.storage.testkit.Fixture.LONG;
import static dev.pannier.storage.testkit.Fixture.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.QueueOptions;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageClosedException;
import dev.pannier.storage.StoreOptions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

abstract class CloseTests {
  private final Fixture fixture;

  CloseTests(Fixture fixture) {
    this.fixture = fixture;
  }

  @Test
  void refusesUseAfterClose() {
    Storage storage = fixture.storage;
    ObjectStore<Integer> store = storage.store("s", Integer.class);
    ObjectQueue<Integer> queue = storage.withSerializer(Fixture.JAVA).queue("q", Integer.class);
    store.putAll(Map.of("a", 1, "b", 2));
    Iterator<String> keys = store.keys().iterator();
    assertThat(keys.next()).isIn("a", "b");
    storage.close();
    storage.close();

    for (Runnable call :
        List.<Runnable>of(
            () -> store.put("a", 1),
            () -> store.get("a"),
            store::size,
            keys::next,
            () -> queue.put(1),
            queue::poll,
            queue::peek,
            queue::deadLetters,
            storage::storeNames,
            () -> storage.queue("q", Integer.class))) {
      assertThatThrownBy(call::run).isInstanceOf(StorageClosedException.class);
    }
  }

  @Test
  void endsWaitingCalls() throws Exception {
    ObjectQueue<Integer> empty = fixture.storage.queue("empty", Integer.class);
    ObjectQueue<Integer> full =
        fixture.storage.queue("full", Integer.class, QueueOptions.defaults().capacity(1));
    full.put(1);
    List<Future<?>> waiting =
        List.of(
            fixture.startWaiting(() -> empty.poll(LONG)),
            fixture.startWaiting(() -> full.offer(2, LONG)));
    fixture.storage.close();
    for (Future<?> call : waiting) {
      assertThatThrownBy(() -> resultOf(call)).hasCauseInstanceOf(StorageClosedException.class);
    }
  }

  @Test
  void closesAViewAlone() throws Exception {
    Storage view = fixture.storage.withSerializer(Fixture.NATIVE);
    Future<?> waiting = fixture.startWaiting(() -> view.queue("q", Integer.class).poll(LONG));
    view.close();
    assertThatThrownBy(() -> resultOf(waiting)).hasCauseInstanceOf(StorageClosedException.class);
    assertThat(fixture.storage.queueNames()).containsExactly("q");
  }

  @Test
  void closesDuringUse() throws Exception {
    ObjectStore<Integer> store =
        fixture.storage.store("s", Integer.class, StoreOptions.defaults().maxEntries(5));
    ObjectQueue<Integer> queue = fixture.storage.queue("q", Integer.class);
    CountDownLatch busy = new CountDownLatch(100);
    List<Future<Object>> users = new ArrayList<>();
    for (int thread = 0; thread < 8; thread++) {
      users.add(
          fixture.start(
              () -> {
                for (int i = 0; ; i++) {
                  queue.put(i);
                  queue.receive(LONG, job -> store.put("k" + job, job));
                  store.keys().forEach(store::get);
                  busy.countDown();
                }
              }));
    }
    busy.await();
    fixture.storage.close();
    for (Future<Object> user : users) {
      assertThatThrownBy(user::get).hasCauseInstanceOf(StorageClosedException.class);
    }
  }
}
