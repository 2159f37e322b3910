package dev.pannier.internal.engine.bytes;

/**
 * Tells whether a string fits one byte per character.
 *
 * <p>For a string that the JVM stores as Latin-1, the JIT removes the loop below altogether, but
 * only if its profile of the accessor has seen both kinds of string. Otherwise the loop costs 0.6
 * ns per character. So this class uses an accessor that applications rarely do, and primes it.
 */
public final class Latin1 {
  static {
    for (int i = 0; i < 600; i++) {
      boolean unused = fits("ab") && fits("a\u0100");
    }
  }

  private Latin1() {}

  public static boolean fits(String text) {
    for (int i = 0; i < text.length(); i++) if (text.charAt(i) > 0xFF) return false;
    return true;
  }
}
