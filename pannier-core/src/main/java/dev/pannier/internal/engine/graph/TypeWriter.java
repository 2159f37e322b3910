package dev.pannier.internal.engine.graph;

import org.jspecify.annotations.Nullable;

/** Writes the values of one class, tag included. Shared by all threads. */
public abstract class TypeWriter {

  final boolean hashNeverChanges;
  final long bit;

  /** How many objects recent messages with such a root had: a hint, so a race does no harm. */
  int likelyObjects;

  protected TypeWriter() {
    this(false);
  }

  /** Pass true if {@link #contentHash} depends on nothing that can change. */
  protected TypeWriter(boolean hashNeverChanges) {
    this(hashNeverChanges, 0);
  }

  /**
   * For a writer that is the only one to write the objects of its class. The first of those in a
   * message is then known to be new.
   *
   * @param bit one bit, which few other classes should have
   */
  protected TypeWriter(boolean hashNeverChanges, long bit) {
    this.hashNeverChanges = hashNeverChanges;
    this.bit = bit;
  }

  final void noteObjects(int count) {
    // Only on a real change, so that threads do not fight over it.
    if (count > likelyObjects + ObjectArrays.FEW || count < likelyObjects / 2) {
      likelyObjects = count + count / 8;
    }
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

  /** Hashes the length and four characters, mostly from the end, where ids and names differ. */
  public static int sample(@Nullable String text) {
    if (text == null || text.length() < 3) {
      return text == null ? 0 : text.hashCode();
    }
    int length = text.length();
    int end =
        text.charAt(length - 1) + (text.charAt(length - 2) << 6) + (text.charAt(length - 3) << 12);
    return (length << 24) + (text.charAt((length - 3) / 2) << 18) + end;
  }
}
