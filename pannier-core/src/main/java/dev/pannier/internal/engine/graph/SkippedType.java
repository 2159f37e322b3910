package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.StoredType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type defined inside a skipped value. Its class may be gone, so it is loaded only if needed. */
final class SkippedType extends DefinedReader {
  private final int number;

  SkippedType(StoredType stored, int number) {
    super(stored, Object.class, List.of(), null);
    this.number = number;
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    return resolved(in).read(in);
  }

  @Override
  public @Nullable ReadFrame open(GraphReader in) {
    return resolved(in).open(in);
  }

  @Override
  public DefinedReader readConstant(GraphReader in) {
    return resolved(in).readConstant(in);
  }

  private DefinedReader resolved(GraphReader in) {
    DefinedReader current = in.types().type(number);
    return current == this ? in.types().resolve(storedType(), number) : current;
  }
}
