package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.model.JavaHooks;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Tags;
import java.lang.invoke.MethodHandle;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes what an object's {@code writeReplace} returns. The object keeps an id of its own, so that
 * a pointer back to it gets the resolved object, where Java would leave the stand-in.
 */
public final class ReplacingWriter extends TypeWriter {
  private final Class<?> type;
  private final MethodHandle writeReplace;
  private final Function<Class<?>, TypeWriter> unreplaced;

  // Found when first needed: a class that is always replaced may not be writable itself.
  private volatile @Nullable TypeWriter own;

  public ReplacingWriter(
      Class<?> type, MethodHandle writeReplace, Function<Class<?>, TypeWriter> unreplaced) {
    this.type = type;
    this.writeReplace = writeReplace;
    this.unreplaced = unreplaced;
  }

  @Override
  public void write(GraphWriter out, Object value) {
    if (out.wasWritten(value)) {
      out.writeReference(value, this);
      return;
    }
    Object replacement;
    try {
      replacement = (Object) writeReplace.invokeExact(value);
    } catch (Throwable e) {
      throw FailurePath.thrownBy("writeReplace", type, e);
    }
    if (replacement == value) {
      own().write(out, value);
      return;
    }
    if (out.nextId() == 0 && !type.isHidden()) {
      out.writeByte(Tags.ROOT_CLASS);
      out.writeName(type.getName());
    } else if (replacement != null && mayNotFit(replacement.getClass())) {
      out.requireTrial();
    }
    int id = out.nextId();
    out.writeReference(value, this);
    Builtin.REPLACED.writeTag(out);
    out.nestHook();
    out.enterLate();
    int watch = out.watchReferences();
    // As in Java, a replacement of the same class is not asked again.
    if (replacement != null && replacement.getClass() == type) {
      own().write(out, replacement);
    } else {
      out.writeValue(replacement);
    }
    if (out.mayBeInCycle(id, watch)) {
      FilledByHooks.watch(out, id, value, true);
    }
    out.leaveLate();
    out.unnestHook();
  }

  /** Returns whether the field that holds the object may refuse what is read in its place. */
  private boolean mayNotFit(Class<?> replacement) {
    return !type.isAssignableFrom(replacement)
        && !replacement.isAssignableFrom(type)
        && JavaHooks.readResolve(replacement) == null;
  }

  private TypeWriter own() {
    TypeWriter writer = own;
    if (writer == null) {
      writer = unreplaced.apply(type);
      own = writer;
    }
    return writer;
  }
}
