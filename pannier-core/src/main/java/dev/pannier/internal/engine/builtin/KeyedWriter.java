package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.KeyCost;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.hooks.BackingIdentity;
import dev.pannier.internal.engine.hooks.FilledByHooks;
import dev.pannier.internal.engine.hooks.JdkOutput;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.guard.HashWork;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Writes a set, map or queue that places its members by their hash or order. */
final class KeyedWriter extends TypeWriter {
  private final Builtin type;
  private final KeyCost cost;
  private final boolean immutable;

  /** Whether other threads may change it meanwhile, so that a snapshot is written. */
  private final boolean concurrent;

  KeyedWriter(Builtin type, boolean concurrent) {
    this.type = type;
    this.cost = Keyed.costOf(type);
    this.immutable = Keyed.isImmutable(type);
    this.concurrent = concurrent;
  }

  @Override
  public void write(GraphWriter out, Object collection) {
    Object value =
        type == Builtin.ENUM_SET ? BackingIdentity.representative(out, collection) : collection;
    if (concurrent) {
      out.expectChanges();
    }
    int id = out.nextId();
    if (out.writeReference(value, this)) {
      return;
    }
    (type == Builtin.LINKED_HASH_MAP && isAccessOrdered((LinkedHashMap<?, ?>) value)
            ? Builtin.ACCESS_ORDERED_MAP
            : type)
        .writeTag(out);
    out.nest();
    if (immutable || type.leading() > 0) {
      writeLate(out, id, value);
    } else {
      out.enter();
      writeMembers(out, value);
      out.leave();
    }
    out.unnest();
    if (type == Builtin.IDENTITY_HASH_MAP || type == Builtin.IDENTITY_SET) {
      FilledByHooks.watchIdentities(out, id, value);
    }
  }

  private void writeLate(GraphWriter out, int id, Object value) {
    out.enterLate();
    if (!immutable) {
      try {
        out.writeValue(leading(out, value));
      } catch (RuntimeException e) {
        throw out.trace(e, ".comparator");
      }
      out.noLongerLate();
    }
    int watch = out.watchReferences();
    boolean plainKeys = writeMembers(out, value);
    // It cannot be filled a second time, so its keys must have their hash codes when they are put.
    if (out.mayBeInCycle(id, watch) && cost == KeyCost.PROBES && !plainKeys) {
      out.requireTrial();
    }
    out.leaveLate();
  }

  /** Returns whether all keys were plain. */
  private boolean writeMembers(GraphWriter out, Object value) {
    boolean plainKeys;
    Collection<?> keys;
    if (type.shape() == Builtin.Shape.MAP) {
      Map<?, ?> map = (Map<?, ?>) value;
      plainKeys = writeEntries(out, concurrent ? new ArrayList<>(map.entrySet()) : map.entrySet());
      keys = plainKeys && cost == KeyCost.BUCKETS ? null : map.keySet();
    } else {
      Collection<?> elements = (Collection<?>) value;
      keys = concurrent ? new ArrayList<>(elements) : elements;
      plainKeys = writeElements(out, keys);
    }
    if (keys != null && cost != KeyCost.NONE && !(plainKeys && cost == KeyCost.BUCKETS)) {
      HashWork work = out.call().hashWork();
      cost.charge(work, concurrent ? new ArrayList<>(keys) : keys);
      if (!plainKeys && out.sawCycle()) {
        out.expectChanges();
        Keyed.checkHashable(concurrent ? new ArrayList<>(keys) : keys);
      } else if (!plainKeys && work.hasHashedKeys()) {
        out.expectChanges();
      }
    }
    return plainKeys;
  }

  private boolean writeEntries(GraphWriter out, Collection<? extends Map.Entry<?, ?>> entries) {
    int count = entries.size();
    out.writeCount(count);
    boolean plainKeys = true;
    Object earlierKey = null;
    long index = 0;
    try {
      for (Map.Entry<?, ?> entry : entries) {
        Object key = entry.getKey();
        plainKeys &= Keyed.isPlain(key, earlierKey);
        earlierKey = key;
        // Equal keys are written once, which would merge those of a map that goes by identity.
        if (key instanceof String text && type != Builtin.IDENTITY_HASH_MAP) {
          out.writeKey(text);
        } else {
          out.writeValue(key);
        }
        index++;
        out.writeValue(entry.getValue());
        index++;
      }
    } catch (RuntimeException e) {
      throw out.trace(e, FailurePath.keyOrValue(index));
    }
    if (index != 2L * count) {
      throw Elements.changedWhileWritten(entries);
    }
    return plainKeys;
  }

  private static boolean writeElements(GraphWriter out, Collection<?> elements) {
    int count = elements.size();
    out.writeCount(count);
    boolean plainKeys = true;
    Object earlierKey = null;
    int index = 0;
    try {
      for (Object element : elements) {
        plainKeys &= Keyed.isPlain(element, earlierKey);
        earlierKey = element;
        out.writeValue(element);
        index++;
      }
    } catch (RuntimeException e) {
      throw out.trace(e, FailurePath.element(index));
    }
    if (index != count) {
      throw Elements.changedWhileWritten(elements);
    }
    return plainKeys;
  }

  /** Returns the comparator or the enum that an empty collection is made from. */
  private static @Nullable Object leading(GraphWriter out, Object value) {
    if (value instanceof SortedMap<?, ?> map) {
      return map.comparator();
    } else if (value instanceof SortedSet<?> set) {
      return set.comparator();
    } else if (value instanceof PriorityQueue<?> queue) {
      return queue.comparator();
    }
    Collection<?> keys = value instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) value;
    return keys.isEmpty()
        ? JdkOutput.of(out).enumInside(value)
        : ((Enum<?>) keys.iterator().next()).getDeclaringClass();
  }

  /** No method tells, and trying it on the map itself would change it. */
  @SuppressWarnings({"unchecked", "NonApiType"}) // The clone is emptied first.
  private static boolean isAccessOrdered(LinkedHashMap<?, ?> map) {
    Map<Boolean, Boolean> probe = (Map<Boolean, Boolean>) map.clone();
    probe.clear();
    probe.put(false, false);
    probe.put(true, true);
    probe.put(false, true);
    return probe.keySet().iterator().next();
  }
}
