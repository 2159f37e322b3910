package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.Tags;
import org.jspecify.annotations.Nullable;

/** Reads null, a box or a string. Common tags have classes of their own, for the JIT's profiles. */
final class ScalarReader extends TypeReader {
  private static final @Nullable TypeReader[] BY_TAG = new TypeReader[Tags.FIRST_TYPE];

  static {
    for (int tag = 0; tag <= Tags.SHARED_UTF16; tag++) {
      BY_TAG[tag] =
          switch (tag) {
            case Tags.NULL -> new Constant(null);
            case Tags.FALSE, Tags.TRUE -> new Constant(tag == Tags.TRUE);
            case Tags.SHARED_LATIN1, Tags.SHARED_UTF16 -> new SharedString(tag);
            case Tags.DOUBLE -> new Doubles();
            default ->
                Tags.isReference(tag)
                    ? new Reference(tag)
                    : Tags.isInt(tag)
                        ? new Integers(tag)
                        : Tags.isLong(tag) ? new Longs(tag) : new ScalarReader(tag);
          };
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
    return Scalars.read(in, tag);
  }

  private static final class Constant extends TypeReader {
    private final @Nullable Object value;

    Constant(@Nullable Object value) {
      this.value = value;
    }

    @Override
    public @Nullable Object read(GraphReader in) {
      return value;
    }
  }

  private static final class Integers extends TypeReader {
    private final int tag;

    Integers(int tag) {
      this.tag = tag;
    }

    @Override
    public Object read(GraphReader in) {
      return Scalars.readInteger(in, tag);
    }
  }

  private static final class Longs extends TypeReader {
    private final int tag;

    Longs(int tag) {
      this.tag = tag;
    }

    @Override
    public Object read(GraphReader in) {
      return Scalars.readLong(in, tag);
    }
  }

  private static final class Doubles extends TypeReader {

    @Override
    public Object read(GraphReader in) {
      return Scalars.readDouble(in);
    }
  }

  private static final class SharedString extends TypeReader {
    private final boolean latin1;

    SharedString(int tag) {
      this.latin1 = tag == Tags.SHARED_LATIN1;
    }

    @Override
    public Object read(GraphReader in) {
      int length = in.readCount();
      String text = latin1 ? in.readLatin1(length) : in.readUtf16(length);
      in.register(text);
      return text;
    }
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
