package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.KeyCost;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.graph.Rehash;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Scalars;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a set, map or queue that places its members by their hash or order.
 *
 * <p>{@linkplain Keyed#isPlain Plain} keys are put as they come. From the first other key on, and
 * wherever the graph is deep, the members are gathered, charged for, and put when they are
 * complete: at the end of the collection, or of the cycle that they are part of.
 */
final class KeyedReader extends BuiltinReader {
  private static final Object[] NO_MEMBERS = {};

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
  public @Nullable Object read(GraphReader in) {
    if (immutable || cost == KeyCost.CHAINS || in.isDeep()) {
      return ReadFrame.run(in, open(in));
    }
    int id = enter(in);
    Object leading = readLeading(in);
    int count = in.readCount();
    int room = in.expectValues(count);
    Object collection = create(in, id, room, leading);
    Gathering rest;
    if (leading != null && type != Builtin.ENUM_SET && type != Builtin.ENUM_MAP) {
      rest = new Gathering(id, collection, NO_MEMBERS, count, room);
    } else {
      rest =
          isMap
              ? readEntries(in, id, collection, count, room)
              : readElements(in, id, collection, count, room);
    }
    if (rest != null) {
      return ReadFrame.run(in, rest);
    }
    leave(in, id);
    return collection;
  }

  @Override
  public ReadFrame open(GraphReader in) {
    int id = enter(in);
    Object leading = readLeading(in);
    int count = in.readCount();
    int room = in.expectValues(count);
    return immutable
        ? new Gathering(id, null, NO_MEMBERS, count, 0)
        : new Gathering(id, create(in, id, room, leading), NO_MEMBERS, count, room);
  }

  private static int enter(GraphReader in) {
    in.nest();
    return in.enter(null);
  }

  private static void leave(GraphReader in, int id) {
    in.leave(id);
    in.unnest();
  }

  private @Nullable Object readLeading(GraphReader in) {
    try {
      return type.leading() == 0 ? null : in.readBuilt();
    } catch (RuntimeException e) {
      throw in.trace(e, ".comparator");
    }
  }

  /** Makes the empty collection, and pays for the members that it has room for. */
  private Object create(GraphReader in, int id, int room, @Nullable Object leading) {
    in.charge(2 * Elements.COLLECTION_SIZE + (2L * Elements.SLOT_SIZE + Elements.NODE_SIZE) * room);
    Object collection = Keyed.create(type, room, leading);
    in.built(id, collection);
    return collection;
  }

  /** Puts entries while their keys are plain, and returns a frame for the rest, if any. */
  @SuppressWarnings("unchecked") // Generic types are erased; any member fits.
  private @Nullable Gathering readEntries(GraphReader in, int id, Object map, int count, int paid) {
    Object earlierKey = null;
    for (int i = 0; i < count; i++) {
      Object key;
      Object value;
      int part = 0;
      try {
        key = Scalars.readIfNumber(in);
        key = key != null ? key : in.readLikelyRepeated();
        part = 1;
        value = Scalars.readIfNumber(in);
        value = value != null ? value : in.readValue();
      } catch (RuntimeException e) {
        throw in.trace(e, FailurePath.member(true, 2L * i + part));
      }
      if (!Keyed.isPlain(key, earlierKey) || value instanceof Pending) {
        return new Gathering(id, map, withMembersOf(map, key, value), count - i - 1, paid - i - 1);
      }
      if (i >= paid) {
        in.charge(Elements.NODE_SIZE);
      }
      earlierKey = key;
      // A class is much cheaper to ask for, and to call through, than an interface.
      if (map instanceof HashMap<?, ?> hashed) {
        put((HashMap<Object, Object>) hashed, key, value);
      } else {
        ((Map<Object, Object>) map).put(key, value);
      }
    }
    return null;
  }

  @SuppressWarnings("unchecked") // Generic types are erased; any member fits.
  private @Nullable Gathering readElements(
      GraphReader in, int id, Object collection, int count, int paid) {
    Object earlierKey = null;
    for (int i = 0; i < count; i++) {
      Object key;
      try {
        key = Scalars.readIfNumber(in);
        key = key != null ? key : in.readValue();
      } catch (RuntimeException e) {
        throw in.trace(e, FailurePath.member(false, i));
      }
      if (!Keyed.isPlain(key, earlierKey)) {
        return new Gathering(
            id, collection, withMembersOf(collection, key), count - i - 1, paid - i - 1);
      }
      if (i >= paid) {
        in.charge(Elements.NODE_SIZE);
      }
      earlierKey = key;
      if (collection instanceof HashSet<?> hashed) {
        add((HashSet<Object>) hashed, key);
      } else {
        ((Collection<Object>) collection).add(key);
      }
    }
    return null;
  }

  // Each branch tells the JIT which hashCode to inline; a shared call would have to look it up.

  @SuppressWarnings("NonApiType")
  private static void put(
      HashMap<Object, Object> map, @Nullable Object key, @Nullable Object value) {
    if (key instanceof String text) {
      map.put(text, value);
    } else if (key instanceof Integer number) {
      map.put(number, value);
    } else if (key instanceof Long number) {
      map.put(number, value);
    } else {
      map.put(key, value);
    }
  }

  @SuppressWarnings("NonApiType")
  private static void add(HashSet<Object> set, @Nullable Object key) {
    if (key instanceof String text) {
      set.add(text);
    } else if (key instanceof Integer number) {
      set.add(number);
    } else if (key instanceof Long number) {
      set.add(number);
    } else {
      set.add(key);
    }
  }

  private static @Nullable Object[] withMembersOf(Object collection, @Nullable Object... more) {
    @Nullable Object[] put = Rehash.membersOf(collection);
    @Nullable Object[] all = Arrays.copyOf(put, put.length + more.length);
    System.arraycopy(more, 0, all, put.length, more.length);
    return all;
  }

  private Object buildImmutable(GraphReader in, int id, @Nullable Object[] members) {
    boolean plainKeys = true;
    for (int i = 0; i < members.length; i++) {
      GraphReader.requireBuilt(members[i]);
      plainKeys &= (isMap && i % 2 == 1) || Keyed.isPlain(members[i], i == 0 ? null : members[0]);
    }
    if (!plainKeys || !cost.isFreeForPlainKeys(isMap ? members.length / 2 : members.length)) {
      in.beforeHashing();
      cost.charge(in.call().hashWork(), Rehash.keysOf(members, isMap));
    }
    Object collection = Keyed.immutable(type, members);
    in.built(id, collection);
    if (cost != KeyCost.NONE && in.isInCycle(id)) {
      in.awaitCycle(Rehash.filled(id, collection, KeyCost.NONE, false));
    }
    return collection;
  }

  private void fill(GraphReader in, int id, Object collection, @Nullable Object[] members) {
    if (in.isInCycle(id)) {
      in.awaitCycle(Rehash.unfilled(in, id, collection, cost, members));
    } else {
      cost.charge(in.call().hashWork(), Rehash.keysOf(members, isMap));
      Rehash.refill(collection, members);
    }
  }

  /** Gathers the members that are left, and then gives the collection all of them. */
  private final class Gathering extends ReadFrame {
    private final int id;
    private final @Nullable Object collection;
    private final long total;
    private final long paidUpTo;
    private @Nullable Object[] members;
    private int size;

    /** Takes how many elements or entries are left, and how many of those have been paid for. */
    Gathering(int id, @Nullable Object collection, @Nullable Object[] known, int left, int paid) {
      this.id = id;
      this.collection = collection;
      this.members = known;
      this.size = known.length;
      this.total = known.length + (isMap ? 2L * left : left);
      this.paidUpTo = known.length + (long) paid;
    }

    @Override
    protected boolean advance(GraphReader in) {
      while (size < total && !in.isDeep()) {
        accept(in, in.readLikelyRepeated());
      }
      return size < total;
    }

    @Override
    protected void accept(GraphReader in, @Nullable Object value) {
      in.charge(size < paidUpTo ? Elements.SLOT_SIZE : Elements.NODE_SIZE);
      if (size == members.length) {
        // The count is not trusted before its members are there.
        long larger = Math.min(32 + 2L * size, Integer.MAX_VALUE);
        members = Arrays.copyOf(members, (int) Math.min(total, larger));
      }
      members[size++] = value;
    }

    @Override
    protected Object finish(GraphReader in) {
      Object result = collection != null ? collection : buildImmutable(in, id, members);
      if (collection != null && size > 0) {
        fill(in, id, collection, members);
      }
      leave(in, id);
      return result;
    }

    @Override
    protected String step() {
      return FailurePath.member(isMap, size);
    }
  }
}
