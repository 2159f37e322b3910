package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.schema.Builtin;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the count and the members of one set or map, and notes what its keys are like. A map calls
 * it back once for each entry, where an iterator would take four calls.
 */
final class MemberWriter implements BiConsumer<@Nullable Object, @Nullable Object> {
  private final GraphWriter out;

  /** Equal keys are written once, which would merge those of a map that goes by identity. */
  private final boolean mergesKeys;

  private @Nullable Class<?> keyClass;
  private int index;
  int count;

  /** See {@link Keyed#isPlain}. */
  boolean plainKeys = true;

  MemberWriter(GraphWriter out, Builtin type) {
    this.out = out;
    this.mergesKeys = type != Builtin.IDENTITY_HASH_MAP;
  }

  void writeCount(int count) {
    this.count = count;
    out.writeCount(count);
  }

  void writeEntries(Map<?, ?> map) {
    writeCount(map.size());
    try {
      map.forEach(this);
    } catch (RuntimeException e) {
      throw out.trace(e, Keyed.step(true, index));
    }
    if (index != 2 * count) {
      throw Elements.changedWhileWritten(map);
    }
  }

  @Override
  public void accept(@Nullable Object key, @Nullable Object value) {
    if (!writeIfTextKey(key, true)) {
      out.writeValue(key);
    }
    index++;
    out.writeValue(value);
    index++;
  }

  /** Takes elements, or keys and values in turn. */
  void writeAll(@Nullable Object[] members, boolean isMap) {
    writeCount(isMap ? members.length / 2 : members.length);
    int i = 0;
    try {
      for (; i < members.length; i++) {
        if ((isMap && i % 2 == 1) || !writeIfTextKey(members[i], isMap)) {
          out.writeValue(members[i]);
        }
      }
    } catch (RuntimeException e) {
      throw out.trace(e, Keyed.step(isMap, i));
    }
  }

  /** Notes a key. If it is a string in a map, also writes it, and returns true. */
  boolean writeIfTextKey(@Nullable Object key, boolean isMap) {
    if (key == null || key.getClass() != keyClass) {
      plainKeys &= keyClass == null && Keyed.isPlain(key, null);
      keyClass = key == null ? null : key.getClass();
    }
    if (isMap && key instanceof String text && mergesKeys) {
      out.writeKey(text);
      return true;
    }
    return false;
  }
}
