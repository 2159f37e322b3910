package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.schema.Definition;
import java.io.Externalizable;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/** Reads an {@link Externalizable}. */
public final class ExternalReader extends DefinedReader {
  private final ClassModel model;
  private final Constructor<?> constructor;
  private final int instanceSize;

  public ExternalReader(ClassModel model, Definition stored) {
    super(stored, model.type());
    this.model = model;
    this.constructor = model.constructor();
    this.instanceSize = model.instanceSize();
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    in.nestHook();
    in.charge(instanceSize);
    Externalizable object = (Externalizable) Access.newInstance(constructor);
    int id = in.enter(object);
    HookFrame frame = new HookFrame(in, id, type());
    try {
      object.readExternal(frame.open());
      frame.finish();
    } catch (Throwable e) {
      throw FailurePath.thrownBy("readExternal", type(), e);
    } finally {
      frame.close();
    }
    in.leave(id);
    in.unnestHook();
    return HookedReader.resolve(in, id, model, object);
  }
}
