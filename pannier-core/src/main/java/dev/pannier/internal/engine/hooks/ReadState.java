package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import java.io.ObjectInputValidation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the hooks keep for the length of one read. */
public final class ReadState {
  private record Validation(ObjectInputValidation callback, int priority) {}

  /** A stream is busy while the objects inside its object are read, so each level needs one. */
  private @Nullable ArrayDeque<JdkInput> idleStreams;

  private @Nullable List<Validation> validations;

  @Nullable HookInput hooks;

  /** For the JDK's own hooks, which need a filter. */
  @Nullable HookInput guardedHooks;

  private ReadState() {}

  static ReadState of(GraphReader in) {
    if (in.hookState == null) {
      in.hookState = new ReadState();
    }
    return (ReadState) in.hookState;
  }

  ArrayDeque<JdkInput> idleStreams() {
    if (idleStreams == null) {
      idleStreams = new ArrayDeque<>();
    }
    return idleStreams;
  }

  void addValidation(ObjectInputValidation callback, int priority) {
    if (validations == null) {
      validations = new ArrayList<>();
    }
    validations.add(new Validation(callback, priority));
  }

  /**
   * Runs what hooks registered, once the graph is complete: highest priority, then latest, first.
   */
  public static void validate(GraphReader in) {
    List<Validation> validations = of(in).validations;
    if (validations == null) {
      return;
    }
    validations.sort(Comparator.comparingInt(Validation::priority));
    for (int i = validations.size() - 1; i >= 0; i--) {
      ObjectInputValidation callback = validations.get(i).callback;
      try {
        callback.validateObject();
      } catch (Throwable e) {
        throw FailurePath.thrownBy("validateObject", callback.getClass(), e);
      }
    }
  }
}
