package dev.pannier.internal.engine.graph;

import org.jspecify.annotations.Nullable;

/** Writes the values of one class, tag included. Immutable, and shared by all threads. */
public abstract class TypeWriter {
  private static final int WHOLLY_HASHED = 12;

  final boolean hashNeverChanges;

  protected TypeWriter() {
    this(false);
  }

  /** Pass true if {@link #contentHash} depends on nothing that can change. */
  protected TypeWriter(boolean hashNeverChanges) {
    this.hashNeverChanges = hashNeverChanges;
  }

  public abstract void write(GraphWriter out, Object value);

  /**
   * Like {@link #write}, but a type that may form long chains returns a frame for the values inside
   * it, in place of recursing into them.
   */
  public @Nullable WriteFrame open(GraphWriter out, Object value) {
    write(out, value);
    return null;
  }

  /**
   * Returns a hash of a few fields that are cheap to reach, or 0 if there are none. It only spares
   * the reference table an identity hash, so it need not be good; it must run no other code.
   */
  public int contentHash(TypeWriters writers, Object value) {
    return 0;
  }

  /**
   * Hashes a short string, which then remembers it; of a longer one, only the length and a few
   * characters.
   */
  public static int sample(@Nullable String text) {
    if (text == null) {
      return 0;
    }
    return text.length() <= WHOLLY_HASHED ? text.hashCode() : sampleLong(text);
  }

  private static int sampleLong(String text) {
    int length = text.length();
    int end =
        text.charAt(length - 1) + (text.charAt(length - 2) << 6) + (text.charAt(length - 3) << 12);
    return (length << 24) + (text.charAt(length / 2) << 18) + end;
  }
}
