package dev.pannier.internal.engine.hooks;

import static java.io.ObjectStreamConstants.SC_SERIALIZABLE;
import static java.io.ObjectStreamConstants.SC_WRITE_METHOD;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.codegen.FieldsReader;
import dev.pannier.internal.engine.graph.ClassResolver;
import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.model.FieldModel;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.model.ReadPlan;
import dev.pannier.internal.engine.model.Slot;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Tags;
import java.io.EOFException;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object with closed fields. The JDK's stream makes it and fills the JDK's layers. The
 * application's layers follow in this format, unless they have hooks, which that stream must run.
 */
public final class JdkStreamReader extends DefinedReader {
  private final FieldsReader fields;
  private final ReadPlan plan;
  private final ClassResolver resolver;
  private final boolean readsOwnLayers;
  private final List<ObjectStreamClass> descriptors = new ArrayList<>();
  private final int instanceSize;
  private final @Nullable ValueFrameReader values;

  /** For an object that was written as plain values, before its class had hooks. */
  private final @Nullable HookedReader hooked;

  public JdkStreamReader(FieldsReader fields, ClassResolver resolver) {
    super(fields.storedType(), fields.type(), fields.skippedFields());
    this.fields = fields;
    this.plan = fields.plan();
    this.resolver = resolver;
    this.readsOwnLayers = plan.model().repeatsOwnLayers();
    this.instanceSize = plan.model().instanceSize();
    this.values = valueFrameReader(plan);
    this.hooked = readsOwnLayers ? null : new HookedReader(fields);
    for (ReadPlan.Layer layer : plan.layers()) {
      descriptors.add(describe(layer));
    }
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    in.nestHook();
    in.charge(instanceSize);
    int id = in.enter(null);
    boolean asValues = values != null && in.peekByte() != Tags.BLOCK;
    Object object;
    try {
      object =
          values != null && asValues ? values.readFrame(in, id) : JdkInput.readFrame(in, id, this);
    } catch (StreamCorruptedException | EOFException e) {
      throw JdkInput.damaged();
    } catch (ClassCastException e) {
      throw new IncompatibleClassException(
          "A stored value does not fit its field in " + type().getName() + "; see the cause", e);
    } catch (Throwable e) {
      throw FailurePath.thrownBy("readObject", type(), e);
    }
    if (plan.model().readResolve() == null && !type().isInstance(object)) {
      throw JdkInput.damaged();
    }
    in.built(id, object);
    if (object != null && type().isInstance(object)) {
      plan.initializeAddedFields(object);
    }
    if (asValues && hooked != null && object != null) {
      hooked.readLayers(in, id, object);
      in.leave(id);
      in.unnestHook();
      return HookedReader.resolve(in, id, plan.model(), object);
    }
    for (int i = 0; i < plan.layers().size(); i++) {
      ReadPlan.Layer layer = plan.layers().get(i);
      if (layer.stored().inStream()) {
        continue;
      }
      if (readsOwnLayers && object != null) {
        fields.readLayer(in, object, i);
      } else {
        in.skip(layer.stored().primitiveBytes());
        for (int value = 0; value < layer.values().size(); value++) {
          in.skipValue();
        }
      }
    }
    if (object != null) {
      FilledByHooks.watchUnforeseen(in, id, object);
      JdkGuard.watchCycle(in, id, object);
    }
    in.leave(id);
    in.unnestHook();
    return object;
  }

  /** Such a frame must not be a way round a hook that only the JDK's stream would run. */
  private static @Nullable ValueFrameReader valueFrameReader(ReadPlan plan) {
    for (ReadPlan.Layer layer : plan.layers()) {
      LayerModel local = layer.local();
      if (layer.stored().inStream() && local != null && !local.isJdk()) {
        return null;
      }
    }
    if (CollectionSubclass.isOne(plan.model().type())) {
      return new CollectionSubclass(plan.model().type());
    }
    for (LayerModel layer : plan.model().layers()) {
      if (layer.isJdk() && layer.type() != Throwable.class && layer.readObject() != null) {
        return null;
      }
    }
    return Throwable.class.isAssignableFrom(plan.model().type())
        ? new ThrowableReader(plan.model())
        : null;
  }

  /** Returns whether the values that the own layers repeat should be built only if those ask. */
  boolean skipsRepeatedValues() {
    return readsOwnLayers && !skippedFields().isEmpty();
  }

  ObjectStreamClass descriptor(int layer) {
    return descriptors.get(layer);
  }

  @Nullable Class<?> layerClass(int layer) {
    if (layer >= descriptors.size()) {
      throw JdkInput.damaged();
    }
    LayerModel local = plan.layers().get(layer).local();
    return local == null ? null : local.type();
  }

  Class<?> resolve(GraphReader in, String className) {
    return in.types().classNamed(className, resolver);
  }

  /** Describes the stored layer under today's names, and with the UID that the JDK will expect. */
  private ObjectStreamClass describe(ReadPlan.Layer layer) {
    List<Definition.Field> described = new ArrayList<>();
    for (List<Slot> slots : List.of(layer.primitives(), layer.values())) {
      for (Slot slot : slots) {
        described.add(new Definition.Field(nameInStream(layer, slot), slot.stored().kind(), 0));
      }
    }
    LayerModel local = layer.local();
    return Descriptors.of(
        local == null ? layer.stored().className() : local.type().getName(),
        local == null ? 0 : ObjectStreamClass.lookup(local.type()).getSerialVersionUID(),
        SC_SERIALIZABLE | (layer.stored().framed() ? SC_WRITE_METHOD : 0),
        described);
  }

  private String nameInStream(ReadPlan.Layer layer, Slot slot) {
    FieldModel target = slot.target();
    if (!layer.stored().inStream() && readsOwnLayers) {
      // No field has this name, so the stream drops the value, and the repeated one counts.
      return "." + slot.stored().name();
    }
    if (target == null) {
      return slot.stored().name();
    }
    LayerModel local = layer.local();
    if (local == null
        || !local.fields().contains(target)
        || target.stored().kind().type() != slot.stored().kind().type()) {
      throw new IncompatibleClassException(
          "Field "
              + type().getName()
              + slot.step()
              + " has moved or changed its type, which Java's own rules do not allow. They apply"
              + " because the class has hooks and extends a JDK class. Change it back");
    }
    return target.name();
  }
}
