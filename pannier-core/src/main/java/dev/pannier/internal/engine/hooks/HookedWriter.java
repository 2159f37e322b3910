package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.codegen.FieldsWriter;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.UnwritableException;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.schema.Definition.Kind;
import java.io.Externalizable;
import java.lang.invoke.MethodHandle;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;

/** Writes an object whose class takes part in its own serialization. */
public final class HookedWriter extends TypeWriter {
  private final ClassModel model;
  private final @Nullable FieldsWriter fields;

  /** Without its constructor, {@code readExternal} may fail; only a trial can tell. */
  private final boolean doubtful;

  private final boolean plainThrowable;
  private final boolean plainCollection;

  public HookedWriter(ClassModel model) {
    boolean external = model.kind() == Kind.EXTERNALIZABLE;
    this.model = model;
    boolean asItIs =
        model.kind() == Kind.JDK_STREAM && JavaHooks.writeReplace(model.type()) == null;
    this.plainThrowable = asItIs && ThrowableOutput.isPlain(model);
    this.plainCollection = asItIs && CollectionSubclass.isPlain(model);
    this.fields = external ? null : FieldsWriter.of(model.type());
    this.doubtful = external && model.externalConstructor() == null;
    for (LayerModel layer : model.layers()) {
      if (model.kind() == Kind.OBJECT && !layer.isFullyBound() && layer.writeObject() == null) {
        throw new UnwritableException(
            "serialPersistentFields of "
                + layer.type().getName()
                + " names a field that the class lacks. Add the field, or a writeObject that puts"
                + " it");
      }
    }
  }

  @Override
  public void write(GraphWriter out, Object value) {
    out.expectChanges();
    int id = out.nextId();
    if (out.writeReference(value, this)) {
      return;
    }
    out.writeType(model.tag());
    out.nestHook();
    out.enter();
    int watch = out.watchReferences();
    if (fields == null) {
      writeExternal(out, (Externalizable) value);
    } else {
      if (model.kind() == Kind.JDK_STREAM) {
        boolean asValues =
            plainThrowable
                ? ThrowableOutput.writeFrame(out, (Throwable) value)
                : plainCollection && CollectionSubclass.writeFrame(out, value);
        if (!asValues) {
          JdkOutput.of(out).writeFrame(out, model, value);
        }
      } else if (value instanceof HashSet<?> set && Accessors.areTheJdks(set)) {
        new HandedKeys(out.call().hashWork()).chargeAll(set);
      }
      for (int i = 0; i < model.layers().size(); i++) {
        MethodHandle hook = model.layers().get(i).writeObject();
        if (hook == null || model.kind() == Kind.JDK_STREAM) {
          fields.writeLayer(out, value, i);
        } else {
          runHook(out, hook, value, i, fields);
        }
      }
    }
    if (out.mayBeInCycle(id, watch)) {
      FilledByHooks.watch(out, id, value, false);
    }
    if (doubtful) {
      out.requireTrial();
    }
    out.leave();
    out.unnestHook();
  }

  private void runHook(
      GraphWriter out, MethodHandle hook, Object value, int index, FieldsWriter fields) {
    LayerModel layer = model.layers().get(index);
    HookOutput stream = HookOutput.of(out);
    HookOutput.Fields outer = stream.enter(new HookOutput.Fields(value, layer, index, fields));
    try {
      hook.invokeExact(value, (Object) stream);
      stream.finish();
    } catch (Throwable e) {
      throw FailurePath.thrownBy("writeObject", layer.type(), e);
    } finally {
      stream.leave(outer);
    }
  }

  private void writeExternal(GraphWriter out, Externalizable value) {
    HookOutput stream = HookOutput.of(out);
    HookOutput.Fields outer = stream.enter(null);
    try {
      value.writeExternal(stream);
      stream.finish();
    } catch (Throwable e) {
      throw FailurePath.thrownBy("writeExternal", model.type(), e);
    } finally {
      stream.leave(outer);
    }
  }
}
