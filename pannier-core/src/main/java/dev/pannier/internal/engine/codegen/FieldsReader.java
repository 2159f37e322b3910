package dev.pannier.internal.engine.codegen;

import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.ReadFrame;
import dev.pannier.internal.engine.model.ReadPlan;
import dev.pannier.internal.engine.model.Slot;
import dev.pannier.internal.engine.schema.Definition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an object from its fields. Each stored definition gets one generated subclass. */
public abstract class FieldsReader extends DefinedReader {
  private final ReadPlan plan;
  private final boolean chains;

  FieldsReader(ReadPlan plan) {
    super(plan.stored(), plan.model().type(), plan.skippedFields());
    this.plan = plan;
    this.chains = plan.model().kind() == Definition.Kind.OBJECT && !plan.isFlat();
  }

  public static FieldsReader generate(ReadPlan plan) {
    return new ReaderGenerator(plan).generate();
  }

  public final ReadPlan plan() {
    return plan;
  }

  /** Makes an instance that has none of its stored fields yet. */
  public abstract Object allocate(GraphReader in);

  /** Reads the fields of one stored layer. */
  public abstract void readLayer(GraphReader in, Object object, int layer);

  /** Reads only the primitive fields of one stored layer. */
  public abstract void readPrimitives(GraphReader in, Object object, int layer);

  @Override
  public final @Nullable ReadFrame open(GraphReader in) {
    return chains ? new Frame(in) : null;
  }

  /** Called by generated code in place of recursing. */
  final @Nullable Object readDeep(GraphReader in) {
    return ReadFrame.run(in, new Frame(in));
  }

  private final class Frame extends ReadFrame {
    private final Object object;
    private final int id;
    private int layer = -1;
    private List<Slot> slots = List.of();
    private int next;

    Frame(GraphReader in) {
      this.object = allocate(in);
      this.id = in.enter(object);
    }

    @Override
    protected boolean advance(GraphReader in) {
      while (true) {
        while (next < slots.size()) {
          Slot slot = slots.get(next++);
          if (!slot.isIrregular()) {
            return true;
          }
          slot.readInto(in, object);
        }
        if (++layer == plan.layers().size()) {
          return false;
        }
        slots = plan.layers().get(layer).values();
        next = 0;
        readPrimitives(in, object, layer);
      }
    }

    @Override
    protected void accept(GraphReader in, @Nullable Object value) {
      slots.get(next - 1).set(in, object, value);
    }

    @Override
    protected Object finish(GraphReader in) {
      in.leave(id);
      return object;
    }

    @Override
    protected String step() {
      return next == 0 ? "" : slots.get(next - 1).step();
    }
  }
}
