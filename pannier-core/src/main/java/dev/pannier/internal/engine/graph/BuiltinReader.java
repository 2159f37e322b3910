package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.guard.Call;
import org.jspecify.annotations.Nullable;

/** The reader for a built-in type. */
public abstract class BuiltinReader extends TypeReader {
  protected final Builtin type;

  // Loading it takes longer than reading a small message. A race costs one more load.
  private @Nullable Class<?> family;

  protected BuiltinReader(Builtin type) {
    this.type = type;
  }

  final Builtin type() {
    return type;
  }

  /** Returns the JDK's class or interface that the type is named by. */
  final Class<?> family(Call call) {
    Class<?> loaded = family;
    if (loaded == null) {
      loaded = call.loadClass(type.className());
      family = loaded;
    }
    return loaded;
  }
}
