package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.schema.Builtin;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** An {@link AtomicReference}. Unlike other wrappers, it exists before what it holds. */
final class AtomicReferenceCodec extends BuiltinReader {
  AtomicReferenceCodec() {
    super(Builtin.ATOMIC_REFERENCE);
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    return ReadFrame.run(in, open(in));
  }

  @Override
  public ReadFrame open(GraphReader in) {
    in.charge(Elements.NODE_SIZE);
    AtomicReference<@Nullable Object> reference = new AtomicReference<>();
    int id = in.enter(reference);
    return new ReadFrame.OfOne() {
      @Override
      protected void accept(GraphReader in, @Nullable Object value) {
        if (value instanceof Pending pending) {
          pending.patchField(reference::set);
        } else {
          reference.setRelease(value);
        }
      }

      @Override
      protected Object finish(GraphReader in) {
        in.leave(id);
        return reference;
      }

      @Override
      protected String step() {
        return ".value";
      }
    };
  }
}
