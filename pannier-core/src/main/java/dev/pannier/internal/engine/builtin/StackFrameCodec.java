package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.schema.Builtin;
import org.jspecify.annotations.Nullable;

/** A {@link StackTraceElement}. An exception has dozens, and their names repeat. */
final class StackFrameCodec extends BuiltinReader {
  StackFrameCodec() {
    super(Builtin.STACK_TRACE_ELEMENT);
  }

  static TypeWriter writer() {
    return new TypeWriter(true) {
      @Override
      public int contentHash(TypeWriters writers, Object value) {
        StackTraceElement frame = (StackTraceElement) value;
        return 31 * sample(frame.getMethodName()) + frame.getLineNumber();
      }

      @Override
      public void write(GraphWriter out, Object value) {
        if (out.writeReference(value, this)) {
          return;
        }
        StackTraceElement frame = (StackTraceElement) value;
        Builtin.STACK_TRACE_ELEMENT.writeTag(out);
        writeName(out, frame.getClassLoaderName());
        writeName(out, frame.getModuleName());
        writeName(out, frame.getModuleVersion());
        writeName(out, frame.getClassName());
        writeName(out, frame.getMethodName());
        writeName(out, frame.getFileName());
        out.writeValue(frame.getLineNumber());
        out.writeValue((byte) StackFrames.formatOf(frame));
      }
    };
  }

  private static void writeName(GraphWriter out, @Nullable String name) {
    if (name == null) {
      out.writeNull();
    } else {
      out.writeSharedString(name);
    }
  }

  @Override
  public Object read(GraphReader in) {
    in.charge(Elements.COLLECTION_SIZE);
    int id = in.register(null);
    StackTraceElement plain =
        new StackTraceElement(
            optionalName(in),
            optionalName(in),
            optionalName(in),
            Elements.expect(in.readValue(), String.class),
            Elements.expect(in.readValue(), String.class),
            optionalName(in),
            Elements.expect(in.readValue(), Integer.class));
    Object frame = StackFrames.withFormat(plain, Elements.expect(in.readValue(), Byte.class));
    in.built(id, frame);
    return frame;
  }

  private static @Nullable String optionalName(GraphReader in) {
    Object name = in.readValue();
    return name == null ? null : Elements.expect(name, String.class);
  }
}
