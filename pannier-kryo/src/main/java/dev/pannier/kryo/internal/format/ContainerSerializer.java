package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.SerializationException;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.Guard;
import dev.pannier.kryo.internal.guard.Placement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A mutable collection or map of the JDK, which exists before its contents and so may be in a
 * cycle.
 *
 * <pre>
 * container = [setting], count, items
 * </pre>
 */
final class ContainerSerializer extends FormatSerializer {
  private static final int LIST_ITEM_SIZE = 8;
  private static final int NODE_SIZE = 40;

  /** Creates the empty container. */
  interface Factory {
    Object create(@Nullable Object setting, int size);
  }

  /** Returns the one thing besides its contents that a container needs, such as its comparator. */
  interface Setting {
    @Nullable Object of(Object container);
  }

  private final Class<?> type;
  private final Placement placement;
  private final int stride;
  private final int itemSize;
  private final @Nullable Setting setting;
  private final Factory factory;

  ContainerSerializer(
      Class<?> type, Placement placement, @Nullable Setting setting, Factory factory) {
    super(Encoding.BUILT_IN);
    this.type = type;
    this.placement = placement;
    this.stride = Map.class.isAssignableFrom(type) ? Sequences.ENTRIES : Sequences.ELEMENTS;
    this.itemSize = RandomAccess.class.isAssignableFrom(type) ? LIST_ITEM_SIZE : NODE_SIZE / stride;
    this.setting = setting;
    this.factory = factory;
  }

  @Override
  public void write(Kryo owner, Output output, Object value) {
    FormatKryo kryo = (FormatKryo) owner;
    References references = kryo.references;
    boolean mustWait = false;
    if (setting != null) {
      int id = references.current();
      references.unbuilt(id);
      kryo.writeValue(output, setting.of(value));
      mustWait = !references.lastSettled();
      references.built(id);
    }
    @Nullable Object[] items =
        stride == Sequences.ENTRIES
            ? Sequences.entriesOf((Map<?, ?>) value)
            : ((Collection<?>) value).toArray();
    if (Sequences.write(kryo, output, items, stride, placement) || mustWait) {
      references.leaveUnfilled();
    }
  }

  @Override
  public Object read(Kryo owner, Input input, Class<?> declared) {
    FormatKryo kryo = (FormatKryo) owner;
    References references = kryo.references;
    int id = references.current();
    Object stored = setting == null ? null : kryo.readValue(input);
    boolean mustWait = setting != null && !references.lastSettled();
    int count = Sequences.readCount(kryo, input, stride, itemSize);
    Object container =
        references.hasLoss()
            ? References.LOST
            : create(stored, stride == Sequences.ENTRIES ? count / 2 : count);
    references.setReadObject(id, container);
    @Nullable Object[] items = new Object[count];
    mustWait |= Sequences.read(kryo, input, items, stride, placement);
    if (references.hasLoss()) {
      return container;
    }
    if (mustWait) {
      references.lateTables().add(new Late(id, kryo.guard(), container, items));
    } else if (!fill(kryo.guard(), container, items)) {
      throw Sequences.mergedKeys(type);
    }
    return container;
  }

  private Object create(@Nullable Object stored, int size) {
    try {
      return factory.create(stored, size);
    } catch (RuntimeException e) {
      throw Failures.damaged("it holds a malformed " + type.getName(), e);
    }
  }

  /** Returns whether the container took every item. */
  @SuppressWarnings("unchecked") // The factory made it, so it takes any object.
  private boolean fill(Guard guard, Object container, @Nullable Object[] items) {
    Sequences.charge(guard, items, stride, placement);
    if (stride == Sequences.ENTRIES) {
      Map<@Nullable Object, @Nullable Object> map =
          (Map<@Nullable Object, @Nullable Object>) container;
      for (int i = 0; i < items.length; i += 2) {
        map.put(items[i], items[i + 1]);
      }
      return map.size() == items.length / 2;
    }
    Collection<@Nullable Object> collection = (Collection<@Nullable Object>) container;
    if (collection instanceof ArrayList<@Nullable Object> list) {
      for (Object item : items) {
        list.add(item);
      }
    } else {
      // At once, since a copy-on-write list copies itself for each call.
      collection.addAll(Arrays.asList(items));
    }
    return collection.size() == items.length;
  }

  private final class Late implements LateTables.Table {
    private final int id;
    private final Guard guard;
    private final Object container;
    private final @Nullable Object[] items;
    private boolean tookAll;

    Late(int id, Guard guard, Object container, @Nullable Object[] items) {
      this.id = id;
      this.guard = guard;
      this.container = container;
      this.items = items;
    }

    @Override
    public int id() {
      return id;
    }

    @Override
    public void refill() {
      Sequences.keysIn(container).clear();
      tookAll = fill(guard, container, items);
    }

    @Override
    public boolean findsItsKeys() {
      if (!(Sequences.keysIn(container) instanceof Set<?> set)) {
        return tookAll;
      }
      // Charged again, because the keys may have gained members since they were placed.
      List<@Nullable Object> stored = Sequences.keysOf(items, stride);
      placement.charge(guard, stored);
      return tookAll && set.containsAll(stored);
    }

    @Override
    public SerializationException mergedKeys() {
      return Sequences.mergedKeys(type);
    }
  }
}
