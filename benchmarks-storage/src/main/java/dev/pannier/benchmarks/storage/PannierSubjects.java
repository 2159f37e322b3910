package dev.pannier.benchmarks.storage;

import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Pannier's store and queue. */
final class PannierSubjects {
  private PannierSubjects() {}

  static Subject store(Storage storage) {
    ObjectStore<Object> store = storage.store("store", Object.class);
    return new Subject() {
      @Override
      public Object transact(String key, Object value) {
        store.put(key, value);
        return store.get(key).orElseThrow();
      }

      @Override
      public void tidy() {
        store.clear();
      }

      @Override
      public void close() {
        storage.close();
      }
    };
  }

  static Subject queue(Storage storage, List<Object> backlog, boolean receive) {
    ObjectQueue<Object> queue = storage.queue("queue", Object.class);
    queue.putAll(backlog);
    return new Subject() {
      @Override
      public Object transact(String key, Object value) {
        queue.put(value);
        if (!receive) {
          return queue.poll().orElseThrow();
        }
        List<Object> received = new ArrayList<>(1);
        queue.receive(Duration.ZERO, received::add);
        return received.get(0);
      }

      @Override
      public void close() {
        storage.close();
      }
    };
  }
}
