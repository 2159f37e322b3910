package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Scalars;

/** Writes a string or a box. */
public final class ScalarWriter extends TypeWriter {
  public static final ScalarWriter INSTANCE = new ScalarWriter();

  private ScalarWriter() {
    super(true);
  }

  @Override
  public void write(GraphWriter out, Object value) {
    if (value instanceof String text) {
      out.writeString(text);
    } else {
      Scalars.writeBox(out, value);
    }
  }

  @Override
  public int contentHash(TypeWriters writers, Object value) {
    return value instanceof String text ? sample(text) : value.hashCode();
  }
}
