package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.codegen.FieldsReader;
import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.model.ReadPlan;
import dev.pannier.internal.engine.schema.Definition.Kind;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads an object whose class has hooks, or had them when it was written. */
public final class HookedReader extends DefinedReader {
  private final FieldsReader fields;
  private final ReadPlan plan;
  private final boolean keyed;

  /** The classes that the hierarchy has gained, and that ask to be told so. */
  private final List<LayerModel> withoutData = new ArrayList<>();

  HookedReader(FieldsReader fields) {
    super(fields.storedType(), fields.type(), fields.skippedFields());
    this.fields = fields;
    this.plan = fields.plan();
    this.keyed = JdkGuard.isKeyed(type());
    for (LayerModel layer : plan.model().layers()) {
      if (layer.readObjectNoData() != null) {
        withoutData.add(layer);
      }
    }
    for (ReadPlan.Layer layer : plan.layers()) {
      withoutData.remove(layer.local());
    }
  }

  /** Returns {@code fields} itself if no hook is involved. */
  public static DefinedReader around(FieldsReader fields) {
    HookedReader reader = new HookedReader(fields);
    boolean needed = fields.plan().model().hasHooks() || !reader.withoutData.isEmpty();
    for (ReadPlan.Layer layer : fields.plan().layers()) {
      needed |= layer.stored().framed();
    }
    return needed ? reader : fields;
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    if (plan.model().kind() == Kind.RECORD) {
      int id = in.nextId();
      return resolve(in, id, plan.model(), fields.read(in));
    }
    in.nestHook();
    Object object = fields.allocate(in);
    int id = in.enter(object);
    readLayers(in, id, object);
    FilledByHooks.watchUnforeseen(in, id, object);
    if (keyed) {
      JdkGuard.watchCycle(in, id, object);
    }
    in.leave(id);
    in.unnestHook();
    return resolve(in, id, plan.model(), object);
  }

  /** Reads the layers that are not inside the JDK's stream, each with its hook if it has one. */
  void readLayers(GraphReader in, int id, Object object) {
    for (int i = 0; i < withoutData.size(); i++) {
      runNoData(withoutData.get(i), object);
    }
    for (int i = 0; i < plan.layers().size(); i++) {
      ReadPlan.Layer layer = plan.layers().get(i);
      if (layer.stored().inStream()) {
        continue;
      }
      LayerModel local = layer.local();
      MethodHandle hook = local == null ? null : local.readObject();
      if (hook == null && !layer.stored().framed()) {
        fields.readLayer(in, object, i);
        continue;
      }
      // Inline, since every frame on the stack costs depth.
      HookFrame frame = new HookFrame(in, id, new HookFrame.Fields(object, i, fields));
      try {
        if (hook != null && local != null) {
          if (local.isJdk()) {
            frame.guard(new JdkGuard(in, type()));
          }
          in.beforeUserCode(id, false);
          hook.invokeExact(object, (Object) frame.open());
        }
        frame.finish();
      } catch (Throwable e) {
        throw FailurePath.thrownBy("readObject", local == null ? type() : local.type(), e);
      } finally {
        frame.close();
      }
    }
  }

  /** Applies the class's {@code readResolve}, if any. Later references then get its result. */
  static @Nullable Object resolve(
      GraphReader in, int id, ClassModel model, @Nullable Object object) {
    MethodHandle readResolve = model.readResolve();
    if (readResolve == null) {
      return object;
    }
    in.beforeUserCode(id, true);
    Object resolved;
    try {
      resolved = (Object) readResolve.invokeExact(object);
    } catch (Throwable e) {
      throw FailurePath.thrownBy("readResolve", model.type(), e);
    }
    in.built(id, resolved);
    if (resolved != object) {
      FilledByHooks.watchResolved(in, id, resolved);
    }
    return resolved;
  }

  private static void runNoData(LayerModel layer, Object object) {
    try {
      Objects.requireNonNull(layer.readObjectNoData()).invokeExact(object);
    } catch (Throwable e) {
      throw FailurePath.thrownBy("readObjectNoData", layer.type(), e);
    }
  }
}
