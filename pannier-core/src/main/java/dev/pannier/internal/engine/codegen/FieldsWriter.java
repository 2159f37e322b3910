package dev.pannier.internal.engine.codegen;

import dev.pannier.internal.engine.graph.ClassCache;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.WriteFrame;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.FieldModel;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.schema.Definition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an object as its fields. Each class gets one generated subclass, for all serializers. */
public abstract class FieldsWriter extends TypeWriter {
  private static final ClassCache<FieldsWriter> WRITERS =
      new ClassCache<>() {
        @Override
        protected FieldsWriter create(Class<?> type) {
          return new WriterGenerator(ClassModel.of(type)).generate();
        }
      };

  private final ClassModel model;
  private final boolean chains;
  private final boolean live;

  FieldsWriter(ClassModel model) {
    super(
        model.kind() == Definition.Kind.RECORD && JavaHooks.writeReplace(model.type()) == null,
        model.tag().bit());
    this.model = model;
    this.live = model.hasVolatileFields();
    this.chains = model.kind() == Definition.Kind.OBJECT && !model.isFlat();
  }

  public static FieldsWriter of(Class<?> type) {
    return WRITERS.get(type);
  }

  /** Writes the fields of one layer. */
  public abstract void writeLayer(GraphWriter out, Object object, int layer);

  /** Writes only the primitive fields of one layer. */
  public abstract void writePrimitives(GraphWriter out, Object object, int layer);

  @Override
  public final @Nullable WriteFrame open(GraphWriter out, Object value) {
    if (!chains) {
      return super.open(out, value);
    }
    if (live) {
      out.expectChanges();
    }
    if (out.writeReference(value, this)) {
      return null;
    }
    out.writeType(model.tag());
    return new Frame(out, value);
  }

  /** Called by generated code in place of recursing, after the tag. */
  final void writeDeep(GraphWriter out, Object value) {
    WriteFrame.run(out, new Frame(out, value));
  }

  private final class Frame extends WriteFrame {
    private final Object object;
    private int layer = -1;
    private List<FieldModel> fields = List.of();
    private int next;

    Frame(GraphWriter out, Object object) {
      this.object = object;
      out.enter();
    }

    @Override
    protected @Nullable Object next(GraphWriter out) {
      while (true) {
        while (next < fields.size()) {
          Object value = fields.get(next++).valueIn(object);
          if (!model.layers().get(layer).isOptional()) {
            return value;
          }
          out.writeOptional(value);
        }
        if (++layer == model.layers().size()) {
          out.leave();
          return DONE;
        }
        fields = model.layers().get(layer).fields();
        next = 0;
        writePrimitives(out, object, layer);
        next = model.definition().layers().get(layer).primitives().size();
      }
    }

    @Override
    protected String step() {
      return next == 0 ? "" : "." + fields.get(next - 1).name();
    }
  }
}
