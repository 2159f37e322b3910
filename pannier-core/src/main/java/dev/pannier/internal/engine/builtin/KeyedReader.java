package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.KeyCost;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.graph.Rehash;
import dev.pannier.internal.engine.schema.Builtin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a set, map or queue that places its members by their hash or order.
 *
 * <p>{@linkplain Keyed#isPlain Plain} keys are put as they come. From the first other key on, the
 * members are gathered, charged for, and put when they are complete: at the end of the collection,
 * or of the cycle that they are part of.
 */
final class KeyedReader extends BuiltinReader {
  private final KeyCost cost;
  private final boolean isMap;
  private final boolean immutable;

  KeyedReader(Builtin type) {
    super(type);
    this.cost = Keyed.costOf(type);
    this.isMap = type.shape() == Builtin.Shape.MAP;
    this.immutable = Keyed.isImmutable(type);
  }

  @Override
  public Object read(GraphReader in) {
    in.nest();
    int id = in.enter(null);
    Object collection = immutable ? readImmutable(in, id) : readMutable(in, id);
    in.leave(id);
    in.unnest();
    return collection;
  }

  private Object readImmutable(GraphReader in, int id) {
    @Nullable Object[] members = gather(in, new ArrayList<>(), in.readCount());
    for (Object member : members) {
      GraphReader.requireBuilt(member);
    }
    in.beforeHashing();
    cost.charge(in.call().hashWork(), Rehash.keysOf(members, isMap));
    Object collection = Keyed.immutable(type, members);
    in.built(id, collection);
    if (cost != KeyCost.NONE && in.isInCycle(id)) {
      in.awaitCycle(Rehash.filled(id, collection, KeyCost.NONE, false));
    }
    return collection;
  }

  @SuppressWarnings("unchecked") // Generic types are erased; any member fits.
  private Object readMutable(GraphReader in, int id) {
    Object leading = type.leading() == 0 ? null : readLeading(in);
    int count = in.readCount();
    int room = in.expectValues(count);
    in.charge(2 * Elements.COLLECTION_SIZE + 2L * Elements.SLOT_SIZE * room);
    Object collection = Keyed.create(type, room, leading);
    in.built(id, collection);
    boolean putsAtOnce = cost != KeyCost.CHAINS && (leading == null || leading instanceof Class);
    Object earlierKey = null;
    for (int i = 0; i < count; i++) {
      in.charge(Elements.NODE_SIZE);
      Object key = readMember(in, isMap ? 2L * i : i);
      Object value = isMap ? readMember(in, 2L * i + 1) : null;
      if (!putsAtOnce || !Keyed.isPlain(key, earlierKey) || value instanceof Pending) {
        readRest(
            in,
            id,
            collection,
            isMap ? new Object[] {key, value} : new Object[] {key},
            count - i - 1);
        break;
      }
      earlierKey = key;
      if (isMap) {
        ((Map<Object, Object>) collection).put(key, value);
      } else {
        ((Collection<Object>) collection).add(key);
      }
    }
    return collection;
  }

  private void readRest(
      GraphReader in, int id, Object collection, @Nullable Object[] first, int left) {
    List<@Nullable Object> gathered = new ArrayList<>(Arrays.asList(Rehash.membersOf(collection)));
    gathered.addAll(Arrays.asList(first));
    @Nullable Object[] members = gather(in, gathered, left);
    if (in.isInCycle(id)) {
      in.awaitCycle(Rehash.unfilled(in, id, collection, cost, members));
    } else {
      cost.charge(in.call().hashWork(), Rehash.keysOf(members, isMap));
      Rehash.refill(collection, members);
    }
  }

  private @Nullable Object[] gather(GraphReader in, List<@Nullable Object> members, int count) {
    for (long left = isMap ? 2L * count : count; left > 0; left--) {
      in.charge(Elements.NODE_SIZE);
      members.add(readMember(in, members.size()));
    }
    return members.toArray();
  }

  private @Nullable Object readMember(GraphReader in, long index) {
    try {
      return in.readValue();
    } catch (RuntimeException e) {
      throw in.trace(e, isMap ? FailurePath.keyOrValue(index) : FailurePath.element((int) index));
    }
  }

  private static @Nullable Object readLeading(GraphReader in) {
    try {
      return in.readBuilt();
    } catch (RuntimeException e) {
      throw in.trace(e, ".comparator");
    }
  }
}
