package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.bytes.Scratch;
import dev.pannier.internal.engine.model.Immutables;
import dev.pannier.internal.guard.Call;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A write whose bytes do not show which equal immutable values are one instance.
 *
 * <p>It is a subclass rather than a flag, so that other writes pay nothing for it.
 */
public final class CanonicalWriter extends GraphWriter {
  private @Nullable Map<String, String> firstOfEqual;
  private boolean repeatImmutables;

  private CanonicalWriter(TypeWriters writers, Call call, Scratch scratch) {
    super(writers, call, scratch);
  }

  /** Returns the supertype, so that verifying a caller does not load this class. */
  public static GraphWriter create(TypeWriters writers, Call call, Scratch scratch) {
    return new CanonicalWriter(writers, call, scratch);
  }

  @Override
  public void writeRoot(@Nullable Object root) {
    // Such a root has a fixed number of parts, so repeating them cannot make it much larger.
    repeatImmutables = root != null && Immutables.holdsOnlyImmutables(root.getClass());
    super.writeRoot(root);
  }

  @Override
  public TypeWriter writerFor(Object value) {
    if (repeatImmutables && nextId() > 1 && Immutables.isImmutable(value.getClass())) {
      int earlier = references.find(value);
      if (earlier != ReferenceTable.NEW) {
        references.set(earlier, null);
      }
    }
    return super.writerFor(value);
  }

  @Override
  public void writeSharedString(String text) {
    if (firstOfEqual == null) {
      firstOfEqual = new HashMap<>();
    }
    String first = firstOfEqual.putIfAbsent(text, text);
    super.writeSharedString(first == null ? text : first);
  }

  /** The usual way finds an earlier key by a guess, which an earlier message may have left. */
  @Override
  public void writeRepeating(String text, int hash) {
    writeSharedString(text);
  }
}
