package dev.pannier.internal.engine.bytes;

/** Tells whether a string fits one byte per character, which the JVM knows but does not say. */
public final class Latin1 {
  public static final int MAX_SHORT = 0x3F;

  /** From here on, too much would depend on the JIT removing a loop. */
  private static final int LONG = 256;

  private static final int PRIMING_LENGTH = 20;
  private static final int PRIMING_ROUNDS = 400;

  private Latin1() {}

  /*
   * For a string that the JVM stores as Latin-1, the JIT removes the loop below, but only if its
   * profile of the accessor has no other strings or plenty of them. With a few, as in most
   * applications, the loop costs 0.6 ns a character. So it uses an accessor that little other code
   * does, and is shown both kinds of string first.
   */
  static {
    String narrow = "a".repeat(PRIMING_LENGTH);
    String wide = narrow.concat("\u0100");
    for (int i = 0; i < PRIMING_ROUNDS; i++) {
      boolean unused = fitsShort(narrow) && fitsShort(wide);
    }
  }

  public static boolean fitsShort(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.codePointAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  public static boolean fits(String text) {
    return (text.length() > LONG && text.charAt(0) <= 0xFF && Storage.isLatin1(text))
        || fitsShort(text);
  }

  /**
   * An answer in constant time, for two small allocations: the JDK streams the two kinds of string
   * with two classes. Should it ever stop doing so, the loop still serves.
   */
  private static final class Storage {
    private static final Class<?> LATIN1 = classOf("a");
    private static final boolean TELLS = LATIN1 != classOf("\u0100");

    static boolean isLatin1(String text) {
      return TELLS && classOf(text) == LATIN1;
    }

    private static Class<?> classOf(String text) {
      return text.chars().spliterator().getClass();
    }
  }
}
