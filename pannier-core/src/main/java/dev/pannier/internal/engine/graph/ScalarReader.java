package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.Tags;
import org.jspecify.annotations.Nullable;

/** Reads null, a box or a string. References have a class of their own, for the JIT's profiles. */
final class ScalarReader extends TypeReader {
  private static final @Nullable TypeReader[] BY_TAG = new TypeReader[Tags.FIRST_TYPE];

  static {
    for (int tag = 0; tag <= Tags.SHARED_UTF16; tag++) {
      BY_TAG[tag] = Tags.isReference(tag) ? new Reference(tag) : new ScalarReader(tag);
    }
  }

  private final int tag;

  private ScalarReader(int tag) {
    this.tag = tag;
  }

  static @Nullable TypeReader[] byTag() {
    return BY_TAG.clone();
  }

  @Override
  public @Nullable Object read(GraphReader in) {
    if (tag == Tags.NULL) {
      return null;
    }
    Object value = Scalars.read(in, tag);
    if (Tags.isSharedString(tag)) {
      in.register(value);
    }
    return value;
  }

  private static final class Reference extends TypeReader {
    private final int tag;

    Reference(int tag) {
      this.tag = tag;
    }

    @Override
    public @Nullable Object read(GraphReader in) {
      return in.objectFor(Scalars.readId(in, tag, in.nextId()));
    }
  }
}
