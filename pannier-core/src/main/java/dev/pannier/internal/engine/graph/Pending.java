package dev.pannier.internal.engine.graph;

import dev.pannier.SerializationException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a reference yields when it points back to an object that can only be made after its
 * contents, such as a record. The holder leaves a patch, or refuses.
 */
public final class Pending extends Placeholder {
  private final Cycles cycles;
  private final List<Consumer<@Nullable Object>> patches = new ArrayList<>();
  private int gaps;

  Pending(Cycles cycles) {
    this.cycles = cycles;
  }

  public static SerializationException refusal() {
    return new SerializationException(
        "A cycle runs through a record, an immutable collection or a replaced object, at a point"
            + " where it cannot be closed. Let the pointer back be an ordinary field of a class"
            + " without hooks, or make it transient");
  }

  /** Sets a field once the object exists. */
  public void patchField(Consumer<@Nullable Object> patch) {
    patches.add(patch);
  }

  /** Fills a gap in an array or collection, which no user code may see until then. */
  public void patchGap(GraphReader in, Consumer<@Nullable Object> patch) {
    patches.add(patch);
    gaps++;
    cycles.gapOpened(in.nextId());
  }

  void resolve(@Nullable Object object) {
    for (Consumer<@Nullable Object> patch : patches) {
      patch.accept(object);
    }
    cycles.gapsClosed(gaps);
  }
}
