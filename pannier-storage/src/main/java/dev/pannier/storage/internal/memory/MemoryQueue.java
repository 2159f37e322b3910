package dev.pannier.storage.internal.memory;

import dev.pannier.storage.spi.Backend;
import dev.pannier.storage.spi.ByteQueue;
import dev.pannier.storage.spi.Lease;
import dev.pannier.storage.spi.Pages;
import dev.pannier.storage.spi.Status;
import dev.pannier.storage.spi.StoredItem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A queue on the heap. */
final class MemoryQueue implements ByteQueue {
  private static final int PAGE = 256;

  private final MemoryBackend backend;
  private final String name;

  static final class Messages {
    private final NavigableMap<Long, StoredItem> live = new TreeMap<>();
    private final NavigableMap<Long, StoredItem> dead = new TreeMap<>();

    private final NavigableSet<StoredItem> fresh =
        new TreeSet<>(Comparator.comparingLong(StoredItem::id));

    private final NavigableSet<StoredItem> tried =
        new TreeSet<>(
            Comparator.<StoredItem>comparingLong(item -> item.status().dueAt())
                .thenComparingLong(StoredItem::id));

    private @Nullable StoredItem get(long id) {
      return live.getOrDefault(id, dead.get(id));
    }

    private StoredItem put(long id, long addedAt, Status status, byte[] body) {
      remove(id);
      StoredItem item = new StoredItem(id, addedAt, status, body, false);
      if (status.dead()) {
        dead.put(id, item);
      } else {
        live.put(id, item);
        (status.isNew() ? fresh : tried).add(item);
      }
      return item;
    }

    private StoredItem put(StoredItem item, Status status) {
      return put(item.id(), item.addedAt(), status, item.body());
    }

    private void remove(long id) {
      dead.remove(id);
      StoredItem old = live.remove(id);
      if (old != null) {
        (old.status().isNew() ? fresh : tried).remove(old);
      }
    }

    private List<StoredItem> due(int max, long now) {
      List<StoredItem> due = new ArrayList<>();
      for (NavigableSet<StoredItem> items : List.of(tried, fresh)) {
        for (StoredItem item : items) {
          if (due.size() == max || (!item.status().isNew() && item.status().dueAt() > now)) {
            break;
          }
          due.add(item);
        }
      }
      return due;
    }

    private long nextDue() {
      return tried.isEmpty() ? Backend.NEVER : tried.first().status().dueAt();
    }
  }

  MemoryQueue(MemoryBackend backend, String name) {
    this.backend = backend;
    this.name = name;
  }

  @Override
  public boolean add(List<byte[]> bodies, long capacity) {
    long now = backend.now();
    boolean added =
        backend.queues.write(
            name,
            messages -> {
              if (messages.live.size() + (long) bodies.size() > capacity) {
                return false;
              }
              for (byte[] body : bodies) {
                messages.put(backend.sequence.incrementAndGet(), now, Status.NEW, body);
              }
              return true;
            });
    if (added) {
      backend.watcher().messageDue(name);
    }
    return added;
  }

  @Override
  public List<StoredItem> claim(int max, Lease lease) {
    return use(
        messages -> {
          List<StoredItem> due =
              messages.due(messages.nextDue() <= lease.now() ? 1 : max, lease.now());
          due.replaceAll(item -> messages.put(item, lease.applyTo(item.status())));
          return due;
        });
  }

  @Override
  public int change(List<Change> changes) {
    int count = use(messages -> apply(messages, changes));
    if (changes.stream().anyMatch(change -> change.next() != null)) {
      backend.watcher().messageDue(name);
    }
    backend.watcher().roomFreed(name);
    return count;
  }

  private static int apply(Messages messages, List<Change> changes) {
    int count = 0;
    for (Change change : changes) {
      StoredItem item = messages.get(change.id());
      if (item != null && item.status().version() == change.version()) {
        Status next = change.next();
        if (next == null) {
          messages.remove(item.id());
        } else {
          messages.put(item, next);
        }
        count++;
      }
    }
    return count;
  }

  @Override
  public List<StoredItem> peek(int max, long now) {
    return use(messages -> messages.due(max, now));
  }

  @Override
  public long nextDue() {
    return use(Messages::nextDue);
  }

  @Override
  public Iterator<StoredItem> items(boolean dead) {
    return new Pages<>(last -> use(messages -> after(dead ? messages.dead : messages.live, last)));
  }

  private static List<StoredItem> after(
      NavigableMap<Long, StoredItem> items, @Nullable StoredItem last) {
    List<StoredItem> page = new ArrayList<>();
    Iterator<StoredItem> rest =
        items.tailMap(last == null ? 0 : last.id(), false).values().iterator();
    while (page.size() < PAGE && rest.hasNext()) {
      page.add(rest.next());
    }
    return page;
  }

  @Override
  public Optional<StoredItem> item(long id) {
    return use(messages -> Optional.ofNullable(messages.get(id)));
  }

  @Override
  public int rewrite(Map<Long, byte[]> bodies) {
    return use(
        messages -> {
          int count = 0;
          for (Map.Entry<Long, byte[]> body : bodies.entrySet()) {
            StoredItem old = messages.get(body.getKey());
            if (old != null) {
              messages.put(old.id(), old.addedAt(), old.status(), body.getValue());
              count++;
            }
          }
          return count;
        });
  }

  @Override
  public long size() {
    return use(messages -> messages.live.size());
  }

  @Override
  public void clear() {
    use(
        messages -> {
          messages.live.clear();
          messages.fresh.clear();
          messages.tried.clear();
          return true;
        });
    backend.watcher().roomFreed(name);
  }

  private <R> R use(Function<Messages, R> action) {
    return backend.queues.read(name, action);
  }
}
