package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.Placement;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value that is made from its parts, such as {@code List.of}. No part may refer back to it. */
final class PartsSerializer extends FormatSerializer {
  private static final int PART_SIZE = 16;

  interface Splitter {
    @Nullable Object[] split(FormatKryo kryo, Object value);
  }

  interface Joiner {
    Object join(FormatKryo kryo, Object[] parts);
  }

  private final Class<?> type;
  private final Placement placement;
  private final int stride;
  private final Splitter splitter;
  private final Joiner joiner;

  PartsSerializer(Class<?> type, Placement placement, Splitter splitter, Joiner joiner) {
    super(Encoding.SEQUENCE);
    this.type = type;
    this.placement = placement;
    boolean keyed = placement != Placement.BLIND && Map.class.isAssignableFrom(type);
    this.stride = keyed ? Sequences.ENTRIES : Sequences.ELEMENTS;
    this.splitter = splitter;
    this.joiner = joiner;
  }

  /** For a value whose parts need nothing of the call. */
  static PartsSerializer of(
      Class<?> type, Function<Object, @Nullable Object[]> split, Function<Object[], Object> join) {
    return new PartsSerializer(
        type,
        Placement.BLIND,
        (kryo, value) -> split.apply(value),
        (kryo, parts) -> join.apply(parts));
  }

  @Override
  boolean runsApplicationCode() {
    return !Members.isJdk(type);
  }

  @Override
  public void write(Kryo owner, Output output, Object value) {
    FormatKryo kryo = (FormatKryo) owner;
    kryo.references.unbuilt(kryo.references.current());
    if (Sequences.write(kryo, output, splitter.split(kryo, value), stride, placement)) {
      throw Failures.refused(
          type, "it is immutable, and its keys are part of a cycle, so they cannot be hashed yet");
    }
  }

  @Override
  public Object read(Kryo owner, Input input, Class<?> declared) {
    FormatKryo kryo = (FormatKryo) owner;
    Object[] parts = new Object[Sequences.readCount(kryo, input, stride, PART_SIZE)];
    if (Sequences.read(kryo, input, parts, stride, placement)) {
      return kryo.references.lose(Sequences.mergedKeys(type));
    }
    if (kryo.references.hasLoss()) {
      return References.LOST;
    }
    Sequences.charge(kryo.guard(), parts, stride, placement);
    try {
      return joiner.join(kryo, parts);
    } catch (RuntimeException e) {
      Failures.rethrowKnown(e);
      // The cause is left out, since Set.of and Map.of quote the key that they met twice.
      throw placement == Placement.PROBED && e instanceof IllegalArgumentException
          ? Sequences.mergedKeys(type)
          : Failures.damaged("it holds a malformed " + type.getName(), e);
    }
  }
}
