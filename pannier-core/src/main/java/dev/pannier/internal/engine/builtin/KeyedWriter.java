package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.KeyCost;
import dev.pannier.internal.engine.graph.Rehash;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.WriteFrame;
import dev.pannier.internal.engine.hooks.Accessors;
import dev.pannier.internal.engine.hooks.BackingIdentity;
import dev.pannier.internal.engine.hooks.FilledByHooks;
import dev.pannier.internal.engine.hooks.JdkOutput;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.guard.HashWork;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Writes a set, map or queue that places its members by their hash or order. */
final class KeyedWriter extends TypeWriter {
  private final Builtin type;
  private final KeyCost cost;
  private final boolean isMap;
  private final boolean immutable;

  /** Whether other threads may change it meanwhile, so that a snapshot is written. */
  private final boolean concurrent;

  KeyedWriter(Builtin type, boolean concurrent) {
    this.type = type;
    this.cost = Keyed.costOf(type);
    this.isMap = type.shape() == Builtin.Shape.MAP;
    this.immutable = Keyed.isImmutable(type);
    this.concurrent = concurrent;
  }

  @Override
  public void write(GraphWriter out, Object collection) {
    if (out.isDeep()) {
      WriteFrame.run(out, open(out, collection));
      return;
    }
    Object value = representative(out, collection);
    int id = out.nextId();
    if (!begin(out, value)) {
      return;
    }
    int watch = out.watchReferences();
    MemberWriter members = new MemberWriter(out, type);
    if (isMap && !concurrent) {
      members.writeEntries(value instanceof HashMap<?, ?> map ? map : (Map<?, ?>) value);
      end(out, value, id, watch, members, null);
    } else {
      @Nullable Object[] snapshot = snapshotOf(value);
      members.writeAll(snapshot, isMap);
      end(out, value, id, watch, members, snapshot);
    }
  }

  @Override
  public @Nullable WriteFrame open(GraphWriter out, Object collection) {
    Object value = representative(out, collection);
    int id = out.nextId();
    return begin(out, value) ? new Frame(out, value, id) : null;
  }

  private Object representative(GraphWriter out, Object collection) {
    return type == Builtin.ENUM_SET ? BackingIdentity.representative(out, collection) : collection;
  }

  /** Writes all that comes before the count, or else a reference, and then returns false. */
  private boolean begin(GraphWriter out, Object value) {
    if (concurrent) {
      out.expectChanges();
    }
    if (out.writeReference(value, this)) {
      return false;
    }
    (type == Builtin.LINKED_HASH_MAP && Accessors.isAccessOrdered((LinkedHashMap<?, ?>) value)
            ? Builtin.ACCESS_ORDERED_MAP
            : type)
        .writeTag(out);
    out.nest();
    if (!immutable && type.leading() == 0) {
      out.enter();
      return true;
    }
    out.enterLate();
    if (!immutable) {
      try {
        out.writeValue(leading(out, value));
      } catch (RuntimeException e) {
        throw out.trace(e, ".comparator");
      }
      out.noLongerLate();
    }
    return true;
  }

  private void end(
      GraphWriter out,
      Object value,
      int id,
      int watch,
      MemberWriter members,
      @Nullable Object @Nullable [] snapshot) {
    if (!concurrent && !isMap && ((Collection<?>) value).size() != members.count) {
      throw Elements.changedWhileWritten(value);
    }
    if (cost != KeyCost.NONE && !(members.plainKeys && cost.isFreeForPlainKeys(members.count))) {
      chargeKeys(
          out,
          snapshot == null ? ((Map<?, ?>) value).keySet() : Rehash.keysOf(snapshot, isMap),
          members.immutableKeys);
    }
    // It cannot be filled a second time, so its keys must have their hash codes when they are put.
    if (out.mayBeInCycle(id, watch) && cost == KeyCost.PROBES && !members.plainKeys) {
      out.requireTrial();
    }
    if (immutable) {
      out.leaveLate();
    } else {
      out.leave();
    }
    out.unnest();
    if (type == Builtin.IDENTITY_HASH_MAP || type == Builtin.IDENTITY_SET) {
      FilledByHooks.watchIdentities(out, id, value);
    }
  }

  private void chargeKeys(GraphWriter out, Collection<?> keys, boolean immutable) {
    HashWork work = out.call().hashWork();
    cost.charge(work, keys);
    if (!immutable && out.sawCycle()) {
      out.expectChanges();
      Keyed.checkHashable(keys);
    } else if (!immutable && work.hasHashedKeys()) {
      out.expectChanges();
    }
  }

  private final class Frame extends WriteFrame {
    private final Object value;
    private final int id;
    private final int watch;
    private final MemberWriter members;
    private final @Nullable Object[] snapshot;
    private int next;

    Frame(GraphWriter out, Object value, int id) {
      this.value = value;
      this.id = id;
      this.watch = out.watchReferences();
      this.members = new MemberWriter(out, type);
      this.snapshot = snapshotOf(value);
      members.writeCount(isMap ? snapshot.length / 2 : snapshot.length);
    }

    @Override
    protected @Nullable Object next(GraphWriter out) {
      while (next < snapshot.length) {
        boolean isKey = !isMap || next % 2 == 0;
        Object member = snapshot[next++];
        if (isKey) {
          members.noteKey(member);
        }
        if (!(isMap && isKey && members.writeIfText(member))) {
          return member;
        }
      }
      next = 0;
      end(out, value, id, watch, members, snapshot);
      return DONE;
    }

    @Override
    protected String step() {
      return next == 0 ? "" : FailurePath.member(isMap, next - 1);
    }
  }

  /** Returns the elements, or keys and values in turn. A {@code Hashtable} is locked meanwhile. */
  private @Nullable Object[] snapshotOf(Object value) {
    if (!isMap) {
      return ((Collection<?>) value).toArray();
    }
    List<@Nullable Object> members = new ArrayList<>(2 * ((Map<?, ?>) value).size());
    ((Map<?, ?>) value)
        .forEach(
            (key, mapped) -> {
              members.add(key);
              members.add(mapped);
            });
    return members.toArray();
  }

  /**
   * Returns the comparator, or the enum; a constant of it, if there is one, since that is shorter.
   */
  private static @Nullable Object leading(GraphWriter out, Object value) {
    if (value instanceof SortedMap<?, ?> map) {
      return map.comparator();
    } else if (value instanceof SortedSet<?> set) {
      return set.comparator();
    } else if (value instanceof PriorityQueue<?> queue) {
      return queue.comparator();
    }
    Collection<?> keys = value instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) value;
    return keys.isEmpty() ? JdkOutput.of(out).enumInside(value) : keys.iterator().next();
  }
}
