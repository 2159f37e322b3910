package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.model.Immutables;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Scalars;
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

  /** Whether hashing the keys can change nothing. */
  boolean immutableKeys = true;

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
      throw out.trace(e, FailurePath.member(true, index));
    }
    if (index != 2 * count) {
      throw Elements.changedWhileWritten(map);
    }
  }

  @Override
  public void accept(@Nullable Object key, @Nullable Object value) {
    noteKey(key);
    if (!writeIfText(key) && !Scalars.writeIfNumber(out, key)) {
      out.writeValue(key);
    }
    index++;
    if (!Scalars.writeIfNumber(out, value)) {
      out.writeValue(value);
    }
    index++;
  }

  /** Takes elements, or keys and values in turn. */
  void writeAll(@Nullable Object[] members, boolean isMap) {
    writeCount(isMap ? members.length / 2 : members.length);
    int i = 0;
    try {
      for (; i < members.length; i++) {
        Object member = members[i];
        boolean isKey = !isMap || i % 2 == 0;
        if (isKey) {
          noteKey(member);
        }
        if (!Scalars.writeIfNumber(out, member) && !(isMap && isKey && writeIfText(member))) {
          out.writeValue(member);
        }
      }
    } catch (RuntimeException e) {
      throw out.trace(e, FailurePath.member(isMap, i));
    }
  }

  void noteKey(@Nullable Object key) {
    if (key == null || key.getClass() != keyClass) {
      boolean plain = Keyed.isPlain(key, null);
      plainKeys &= keyClass == null && plain;
      keyClass = key == null ? null : key.getClass();
      immutableKeys &= plain || keyClass == null || Immutables.isImmutable(keyClass);
    }
  }

  /** Writes a map's key if it is a string that may repeat. */
  boolean writeIfText(@Nullable Object key) {
    if (key instanceof String text && mergesKeys) {
      out.writeKey(text);
      return true;
    }
    return false;
  }
}
