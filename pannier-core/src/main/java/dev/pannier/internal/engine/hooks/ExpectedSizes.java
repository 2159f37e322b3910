package dev.pannier.internal.engine.hooks;

import dev.pannier.SerializationException;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.Rehash;
import java.util.ArrayList;
import java.util.List;

/**
 * The collections in a cycle that the JDK's code will fill. It drops members that look equal while
 * they are half-read, and only a trial, which knows how many there were, can notice.
 */
public final class ExpectedSizes {
  private record Expected(int id, Class<?> type, int size) {}

  private final List<Expected> collections = new ArrayList<>();

  private ExpectedSizes() {}

  static void add(GraphWriter out, int id, Object collection) {
    WriteState state = WriteState.of(out);
    if (state.sizes == null) {
      state.sizes = new ExpectedSizes();
    }
    state.sizes.collections.add(new Expected(id, collection.getClass(), Rehash.sizeOf(collection)));
  }

  public static void check(GraphWriter written, GraphReader trial) {
    ExpectedSizes sizes = WriteState.of(written).sizes;
    for (Expected expected : sizes == null ? List.<Expected>of() : sizes.collections) {
      Object copy = expected.id < trial.nextId() ? trial.registered(expected.id) : null;
      if (copy != null && copy.getClass() == expected.type && Rehash.sizeOf(copy) < expected.size) {
        throw new SerializationException(
            "A "
                + expected.type.getName()
                + " would lose members, which are part of a cycle and are told apart by what is"
                + " read after them. Use a plain JDK set or map, or hash by a plain field");
      }
    }
  }
}
