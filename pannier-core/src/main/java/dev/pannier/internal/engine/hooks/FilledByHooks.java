package dev.pannier.internal.engine.hooks;

import dev.pannier.SerializationException;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.KeyCost;
import dev.pannier.internal.engine.graph.Rehash;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.Immutables;
import dev.pannier.internal.guard.HashWork;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * The sets and maps in a cycle that a hook will fill. A hook hashes members as they come, so a
 * half-read one may throw, be misplaced, or be dropped as a duplicate. Only a trial can tell.
 */
public final class FilledByHooks {
  private record Expected(int id, Class<?> type, int leastSize, String reason) {}

  private final List<Expected> collections = new ArrayList<>();

  private FilledByHooks() {}

  /**
   * Notes an object that hooks will rebuild, and that may be part of a cycle.
   *
   * @param keepsAll false if its hooks may leave out members on purpose
   */
  public static void watch(GraphWriter out, int id, Object object, boolean keepsAll) {
    boolean filledByJdk = JdkGuard.isKeyed(object);
    // One that writes itself may load its members lazily, so only the trial's copy is looked into.
    boolean atRisk =
        keepsAll
            ? !keysOf(object).stream().allMatch(FilledByHooks::isPlain)
            : filledByJdk || object instanceof Set || object instanceof Map;
    if (!atRisk) {
      return;
    }
    int leastSize =
        keepsAll || (filledByJdk && Accessors.areTheJdks(object)) ? Rehash.sizeOf(object) : 0;
    expect(
        out,
        new Expected(
            id,
            object.getClass(),
            leastSize,
            "are part of a cycle and are told apart by what is read after them. Use a plain JDK set or"
                + " map, or hash by a plain field"));
  }

  /** Notes a collection by identity if it has equal values, which may be read as one instance. */
  public static void watchIdentities(GraphWriter out, int id, Object collection) {
    Set<Object> values = new HashSet<>();
    for (Object key : keysOf(collection)) {
      if (key != null
          && Access.isJdk(key.getClass())
          && Immutables.isImmutable(key.getClass())
          && !values.add(key)) {
        expect(
            out,
            new Expected(
                id,
                collection.getClass(),
                Rehash.sizeOf(collection),
                "are equal JDK values that are told apart by identity alone. Wrap each in an object"));
        return;
      }
    }
  }

  private static void expect(GraphWriter out, Expected expected) {
    WriteState state = WriteState.of(out);
    if (state.filledByHooks == null) {
      state.filledByHooks = new FilledByHooks();
    }
    state.filledByHooks.collections.add(expected);
    out.requireTrial();
  }

  public static void check(GraphWriter written, GraphReader trial) {
    FilledByHooks watched = WriteState.of(written).filledByHooks;
    // If a hook left some of its data unread, the trial numbered the objects differently.
    if (watched == null || written.nextId() != trial.nextId()) {
      return;
    }
    for (Expected expected : watched.collections) {
      if (hasLostMembers(trial.registered(expected.id), expected.leastSize)) {
        throw new SerializationException(
            "A " + expected.type.getName() + " would lose members, which " + expected.reason);
      }
    }
  }

  /** Has a set or map that a {@code readResolve} made checked when its cycle closes. */
  static void watchResolved(GraphReader in, int id, @Nullable Object resolved) {
    watchUnforeseen(in, id, resolved);
    if (resolved != null
        && in.isInCycle(id)
        && !(resolved instanceof SortedSet || resolved instanceof SortedMap)
        && !keysOf(resolved).stream().allMatch(FilledByHooks::isPlain)) {
      in.awaitCycle(Rehash.filled(id, resolved, KeyCost.NONE, JdkGuard.isKeyed(resolved)));
    }
  }

  /** Stands in for the writer's trial where that has not seen the cycle as it is read now. */
  static void watchUnforeseen(GraphReader in, int id, @Nullable Object made) {
    if (!in.isInUnforeseenCycle(id) || !(made instanceof Collection || made instanceof Map)) {
      return;
    }
    if (in.sawShortCollection(id)) {
      throw Rehash.unforeseenCycle(made);
    }
    if ((made instanceof Set || made instanceof Map) && !(made instanceof IdentityHashMap)) {
      try {
        in.awaitCycle(Rehash.unforeseen(id, made));
      } catch (RuntimeException notLoaded) {
        // As in the trial: it loads its members lazily, or has not hashed them.
      }
    }
  }

  private static boolean hasLostMembers(@Nullable Object copy, int leastSize) {
    try {
      return (copy instanceof Collection || copy instanceof Map)
          && (Rehash.sizeOf(copy) < leastSize
              || !keysOf(copy).stream().allMatch(keysOf(copy)::contains));
    } catch (RuntimeException notLoaded) {
      return false;
    }
  }

  private static boolean isPlain(@Nullable Object key) {
    return key == null || HashWork.isSelfSorting(key);
  }

  private static Set<?> keysOf(Object object) {
    return object instanceof Map<?, ?> map
        ? map.keySet()
        : object instanceof Set<?> set ? set : Set.of();
  }
}
