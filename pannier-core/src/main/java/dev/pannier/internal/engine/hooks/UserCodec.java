package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.UserCodecs;
import dev.pannier.internal.engine.graph.ClassCache;
import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeTag;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.schema.Definition;
import org.jspecify.annotations.Nullable;

/** Runs a user's {@link dev.pannier.Codec} inside a frame. Its object exists only afterwards. */
public final class UserCodec {
  private static final ClassCache<TypeTag> TAGS =
      new ClassCache<>() {
        @Override
        protected TypeTag create(Class<?> type) {
          return TypeTag.of(new Definition(Definition.Kind.CODEC, type.getName()));
        }
      };

  private UserCodec() {}

  public static TypeWriter writer(UserCodecs.Entry entry) {
    TypeTag tag = TAGS.get(entry.type());
    return new TypeWriter() {
      @Override
      public void write(GraphWriter out, Object value) {
        out.expectChanges();
        if (out.writeReference(value, this)) {
          return;
        }
        out.writeType(tag);
        out.nest();
        out.enterLate();
        HookOutput stream = HookOutput.of(out);
        HookOutput.Fields outer = stream.enter(null);
        try {
          entry.codec().write(value, stream);
          stream.finish();
        } catch (Throwable e) {
          throw FailurePath.thrownBy("The codec", entry.type(), e);
        } finally {
          stream.leave(outer);
        }
        out.leaveLate();
        out.unnest();
      }
    };
  }

  public static DefinedReader reader(UserCodecs.Entry entry, Definition stored) {
    return new DefinedReader(stored, entry.type()) {
      @Override
      public @Nullable Object read(GraphReader in) {
        in.nest();
        int id = in.enter(null);
        Object value;
        HookFrame frame = new HookFrame(in, id, entry.type());
        try {
          value = entry.codec().read(frame.open());
          frame.finish();
        } catch (Throwable e) {
          throw FailurePath.thrownBy("The codec", entry.type(), e);
        } finally {
          frame.close();
        }
        in.built(id, value);
        in.leave(id);
        in.unnest();
        return value;
      }
    };
  }
}
