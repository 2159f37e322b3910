package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Builtin;

/** The reader for a built-in type. */
public abstract class BuiltinReader extends TypeReader {
  protected final Builtin type;

  protected BuiltinReader(Builtin type) {
    this.type = type;
  }

  final Builtin type() {
    return type;
  }
}
