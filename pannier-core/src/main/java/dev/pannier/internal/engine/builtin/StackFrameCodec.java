package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.Tags;
import dev.pannier.internal.guard.Damage;
import org.jspecify.annotations.Nullable;

/** A {@link StackTraceElement}. An exception has dozens, and their names repeat. */
final class StackFrameCodec extends BuiltinReader {
  private static final int TAG = Builtin.STACK_TRACE_ELEMENT.tag();

  /** The tag, and the nulls of a frame with no loader, no module and no version. */
  private static final int UNNAMED = TAG | (Tags.NULL * 0x010101) << Byte.SIZE;

  StackFrameCodec() {
    super(Builtin.STACK_TRACE_ELEMENT);
  }

  static TypeWriter writer() {
    return new TypeWriter(true) {
      @Override
      public int contentHash(TypeWriters writers, Object value) {
        return StackFrames.hashOf((StackTraceElement) value);
      }

      @Override
      public void write(GraphWriter out, Object value) {
        StackTraceElement frame = (StackTraceElement) value;
        int format = StackFrames.formatOf(frame);
        int classHash = StackFrames.hashOf(frame.getClassName());
        // An exception and its cause have most frames in common. Equal ones may print differently.
        if (out.writeReferenceToEqual(
            frame, (31 * classHash + frame.getLineNumber()) << 2 | format)) {
          return;
        }
        if (frame.getClassLoaderName() == null
            && frame.getModuleName() == null
            && frame.getModuleVersion() == null) {
          out.writeInt(UNNAMED);
        } else {
          out.writeByte(TAG);
          writeName(out, frame.getClassLoaderName());
          writeName(out, frame.getModuleName());
          writeName(out, frame.getModuleVersion());
        }
        out.writeRepeating(frame.getClassName(), classHash);
        out.writeString(frame.getMethodName());
        writeName(out, frame.getFileName());
        Scalars.writeInt(out, frame.getLineNumber());
        out.writeShort(Tags.BYTE | format << Byte.SIZE);
      }
    };
  }

  private static void writeName(GraphWriter out, @Nullable String name) {
    if (name == null) {
      out.writeNull();
    } else {
      out.writeRepeating(name, StackFrames.hashOf(name));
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
            Elements.expect(in.readLikelyRepeated(), String.class),
            Elements.expect(in.readValue(), String.class),
            optionalName(in),
            readLine(in));
    if (in.readByte() != Tags.BYTE) {
      throw malformed();
    }
    Object frame = StackFrames.withFormat(plain, in.readByte());
    in.built(id, frame);
    return frame;
  }

  private static @Nullable String optionalName(GraphReader in) {
    if (in.peekByte() == Tags.NULL) {
      in.step();
      return null;
    }
    return Elements.expect(in.readLikelyRepeated(), String.class);
  }

  private static int readLine(GraphReader in) {
    int tag = in.readByte();
    if (!Tags.isInt(tag)) {
      throw malformed();
    }
    return Scalars.readInt(in, tag);
  }

  private static RuntimeException malformed() {
    return Damage.of("a stack frame is malformed");
  }
}
