package dev.pannier.internal.engine.hooks;

import dev.pannier.SerializationException;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.KeyCost;
import dev.pannier.internal.engine.graph.Rehash;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.guard.HashWork;
import java.io.ObjectInputFilter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Holds the JDK's own reading code to the limits, where it fills a subclass of a collection. */
final class JdkGuard implements ObjectInputFilter {
  /** A hash table has at most this many slots for each entry, whatever its load factor. */
  static final int SLOTS_PER_ENTRY = 16;

  private static final int FEW_VALUES = 16;

  private final GraphReader in;
  private final boolean hashes;
  private final boolean copies;
  private final Map<Integer, Collisions> byHash = new HashMap<>();

  private static final class Collisions {
    /** Values repeat, and a few that differ often collide: 0, "" and an empty map all do. */
    final List<Object> firstFew = new ArrayList<>(1);

    long count;
  }

  JdkGuard(GraphReader in, Class<?> type) {
    this.in = in;
    this.hashes = isHashed(type);
    this.copies = Throwable.class.isAssignableFrom(type);
  }

  static boolean isHashed(Class<?> type) {
    return HashMap.class.isAssignableFrom(type)
        || HashSet.class.isAssignableFrom(type)
        || Hashtable.class.isAssignableFrom(type)
        || ConcurrentHashMap.class.isAssignableFrom(type);
  }

  /** Returns whether the JDK's code places the members of this object by their hash or order. */
  static boolean isKeyed(Object object) {
    return isHashed(object.getClass())
        || object instanceof TreeMap
        || object instanceof TreeSet
        || object instanceof ConcurrentSkipListMap
        || object instanceof PriorityQueue
        || object instanceof PriorityBlockingQueue;
  }

  /** Has a collection that the JDK filled checked again when the cycle that it is in closes. */
  static void watchCycle(GraphReader in, int id, Object object) {
    if (in.isInCycle(id) && isKeyed(object)) {
      in.awaitCycle(Rehash.filled(id, object, KeyCost.NONE, true));
    }
  }

  /** The JDK asks here before it allocates an array for a length that it has read. */
  @Override
  public Status checkInput(FilterInfo info) {
    if (info.arrayLength() > 0) {
      in.charge(4 * info.arrayLength());
      in.requireValues((int) (info.arrayLength() / SLOTS_PER_ENTRY));
    }
    return Status.ALLOWED;
  }

  /**
   * Charges for a value that is about to be handed over. There is no telling a key from a value, so
   * only the JDK's own types are hashed, and one that equals an early one of its hash is free.
   */
  void admit(@Nullable Object value) {
    if (copies && value != null && Access.isJdk(value.getClass())) {
      in.charge(sizeOfCopy(value));
    }
    if (!hashes || value == null || !Access.isJdk(value.getClass())) {
      return;
    }
    HashWork work = in.call().hashWork();
    try {
      work.chargeTable(Collections.singletonList(value));
      Collisions collisions = byHash.computeIfAbsent(value.hashCode(), hash -> new Collisions());
      if (!collisions.firstFew.contains(value)) {
        if (collisions.count < FEW_VALUES) {
          collisions.firstFew.add(value);
        }
        work.charge(collisions.count++);
      }
    } catch (SerializationException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      // A collection of the application's half-read objects; if it is a key, the JDK fails too.
    }
  }

  /** An exception copies its frames and its suppressed ones, however many share them. */
  private static long sizeOfCopy(Object value) {
    if (value instanceof StackTraceElement[] frames) {
      return 4L * frames.length;
    }
    try {
      return value instanceof List<?> list ? 8L * list.size() : 0;
    } catch (RuntimeException halfRead) {
      // A view that has no list yet; the JDK could not copy it either.
      return 0;
    }
  }
}
