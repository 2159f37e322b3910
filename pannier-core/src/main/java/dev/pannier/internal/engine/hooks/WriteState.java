package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.GraphWriter;
import org.jspecify.annotations.Nullable;

/** The JDK streams that one write keeps, since a new one is costly. */
final class WriteState {
  @Nullable JdkOutput stream;
  @Nullable EnumSetIdentity enumSets;

  private WriteState() {}

  static WriteState of(GraphWriter out) {
    if (out.hookState == null) {
      out.hookState = new WriteState();
    }
    return (WriteState) out.hookState;
  }
}
