package dev.pannier.hazelcast.internal.queue;

import com.hazelcast.map.IMap;
import dev.pannier.hazelcast.internal.remote.Cluster;
import dev.pannier.hazelcast.internal.remote.Filter;
import dev.pannier.hazelcast.internal.remote.Names;
import dev.pannier.hazelcast.internal.remote.Step;
import dev.pannier.storage.StorageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The large messages of all queues, spread over all members. A body is stored before its message is
 * added and removed after it, so a process that dies leaves at worst a body that nothing refers to.
 * Such bodies are found by their keys, which are {@code time/unique/queue}. A map for each queue
 * would cost memory in every partition, long after the queue was dropped.
 */
final class Bodies {
  /** Up to this size, the extra calls would cost more than keeping the bytes in the queue. */
  private static final int LARGEST_INLINE = 4096;

  private final Cluster cluster;
  private final IMap<String, byte[]> map;

  record Delete() implements Step<byte[], Boolean> {
    @Override
    public Boolean applyTo(Map.Entry<String, byte[]> entry) {
      entry.setValue(null);
      return true;
    }
  }

  record Old(long before, Set<String> queues) implements Filter<byte[]> {
    @Override
    public boolean accepts(Map.Entry<String, byte[]> entry) {
      String key = entry.getKey();
      return Long.parseLong(key, 0, key.indexOf('/'), 10) < before && queues.contains(queueOf(key));
    }
  }

  Bodies(Cluster cluster) {
    this.cluster = cluster;
    this.map = cluster.map(Names.BODIES);
  }

  List<Body> store(String queue, Collection<byte[]> contents, long sentAt) {
    List<Body> bodies = new ArrayList<>();
    Map<String, byte[]> large = new HashMap<>();
    for (byte[] content : contents) {
      if (content.length <= LARGEST_INLINE) {
        bodies.add(new Body(content, null));
      } else {
        String key = keyOf(sentAt, UUID.randomUUID(), queue);
        large.put(key, content);
        bodies.add(new Body(null, key));
      }
    }
    cluster.set(map, large);
    return bodies;
  }

  /** Returns those of the large bodies that are there, by key. */
  Map<String, byte[]> fetch(Stream<Body> bodies) {
    return cluster.get(map, keysOf(bodies));
  }

  static Set<String> keysOf(Stream<Body> bodies) {
    return bodies.map(Body::key).filter(Objects::nonNull).collect(Collectors.toSet());
  }

  /** Returns the keys of old bodies, by queue. */
  Map<String, Set<String>> storedBefore(long time, Set<String> queues) {
    return cluster.call(() -> map.keySet(new Old(time, queues).toPredicate())).stream()
        .collect(Collectors.groupingBy(Bodies::queueOf, Collectors.toSet()));
  }

  static String keyOf(long sentAt, UUID unique, String queue) {
    return sentAt + "/" + unique + "/" + queue;
  }

  private static String queueOf(String key) {
    return key.split("/", 3)[2];
  }

  void discard(Collection<String> keys) {
    try {
      if (keys.size() == 1) {
        cluster.run(() -> map.delete(keys.iterator().next()));
      } else {
        cluster.apply(map, Set.copyOf(keys), new Delete());
      }
    } catch (StorageException e) {
      // The caller's change has been made, and must not be reported as failed. A sweep finds these.
    }
  }
}
