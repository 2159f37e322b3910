package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.GraphWriter;
import org.jspecify.annotations.Nullable;

/** What the hooks keep for the length of one write. */
final class WriteState {
  @Nullable HookOutput hooks;
  @Nullable BackingIdentity backings;
  @Nullable FilledByHooks filledByHooks;

  private WriteState() {}

  static WriteState of(GraphWriter out) {
    if (out.hookState == null) {
      out.hookState = new WriteState();
    }
    return (WriteState) out.hookState;
  }
}
