package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.Placeholder;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.schema.Builtin;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ReplacingWriter} wrote, and puts it under the original's id as well. */
public final class ReplacedReader extends BuiltinReader {
  private static final Placeholder SAME_UNLESS_RESOLVED =
      new Placeholder.Wrapper() {
        @Override
        protected @Nullable Object wrapEarly(Object content) {
          return JavaHooks.readResolve(content.getClass()) == null ? content : null;
        }
      };

  public ReplacedReader() {
    super(Builtin.REPLACED);
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    in.nestHook();
    int id = in.enter(SAME_UNLESS_RESOLVED);
    Object value = GraphReader.requireBuilt(in.nextReader().read(in));
    in.built(id, value);
    in.leave(id);
    in.unnestHook();
    return value;
  }
}
