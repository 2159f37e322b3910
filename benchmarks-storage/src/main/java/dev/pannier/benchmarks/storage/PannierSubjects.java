package dev.pannier.benchmarks.storage;

import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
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

  static Subject queue(Storage storage, List<Object> backlog) {
    ObjectQueue<Object> queue = storage.queue("queue", Object.class);
    queue.putAll(backlog);
    return new Subject() {
      @Override
      public Object transact(String key, Object value) {
        queue.put(value);
        return queue.poll().orElseThrow();
      }

      @Override
      public void close() {
        storage.close();
      }
    };
  }
}
