package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.KeyCost;
import dev.pannier.internal.engine.graph.Rehash;
import dev.pannier.internal.engine.model.Access;
import java.io.ObjectInputFilter;
import java.io.ObjectInputFilter.FilterInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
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

  private final GraphReader in;
  private final @Nullable HandedKeys keys;
  private final boolean copies;
  private final boolean chains;

  JdkGuard(GraphReader in, Class<?> type) {
    this.in = in;
    this.keys = isHashed(type) ? new HandedKeys(in.call().hashWork()) : null;
    this.chains =
        Hashtable.class.isAssignableFrom(type) && !Properties.class.isAssignableFrom(type);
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
    return isKeyed(object.getClass());
  }

  static boolean isKeyed(Class<?> type) {
    return isHashed(type)
        || TreeMap.class.isAssignableFrom(type)
        || TreeSet.class.isAssignableFrom(type)
        || ConcurrentSkipListMap.class.isAssignableFrom(type)
        || PriorityQueue.class.isAssignableFrom(type)
        || PriorityBlockingQueue.class.isAssignableFrom(type);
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

  /** Takes note of an array that the JDK is about to allocate. */
  void noteArray(FilterInfo info) {
    if (chains && keys != null && info.serialClass() == Map.Entry[].class) {
      keys.chainedIn((int) info.arrayLength());
    }
  }

  /** Charges for a value that is about to be handed over. */
  void admit(@Nullable Object value) {
    if (copies && value != null && Access.isJdk(value.getClass())) {
      in.charge(sizeOfCopy(value));
    }
    if (keys != null) {
      keys.charge(value);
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
