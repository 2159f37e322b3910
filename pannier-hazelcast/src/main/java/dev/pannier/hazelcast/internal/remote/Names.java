package dev.pannier.hazelcast.internal.remote;

import java.util.HexFormat;

/** The names of the maps, and of keys in them. All of it is stored, so none of it may change. */
public final class Names {
  /** Before a store's name. */
  public static final String STORE = "pannier.store.";

  /** The map of the stores' names. */
  public static final String STORES = "pannier.stores";

  /** The map with one entry for each queue. */
  public static final String QUEUES = "pannier.queues";

  /** The map of all queues' large messages. */
  public static final String BODIES = "pannier.bodies";

  /** The executor on which members answer a {@link Question}. */
  static final String QUESTIONS = "pannier.questions";

  /** The key of a member's receipts in its user context. */
  static final String RECEIPTS = "pannier.receipts";

  private static final char ESCAPE = '%';
  private static final int DIGITS = 4;

  private Names() {}

  /**
   * Hazelcast gives a meaning to {@code @} and {@code *} in a name, and shows names through JMX.
   */
  public static String map(String prefix, String name) {
    return prefix + escape(name, true);
  }

  /** Hazelcast stores strings as UTF-8, which has no lone surrogates. A prefix stays a prefix. */
  public static String key(String text) {
    return escape(text, false);
  }

  /** The reverse of {@link #key}. */
  public static String text(String key) {
    StringBuilder text = new StringBuilder(key.length());
    int at = 0;
    while (at < key.length()) {
      char c = key.charAt(at++);
      if (c == ESCAPE) {
        c = (char) HexFormat.fromHexDigits(key, at, at + DIGITS);
        at += DIGITS;
      }
      text.append(c);
    }
    return text.toString();
  }

  private static String escape(String text, boolean strict) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (strict ? isPlain(c) : c != ESCAPE && !Character.isSurrogate(c)) {
        escaped.append(c);
      } else {
        escaped.append(ESCAPE).append(HexFormat.of().toHexDigits(c));
      }
    }
    return escaped.toString();
  }

  private static boolean isPlain(char c) {
    return (c < 0x80 && Character.isLetterOrDigit(c)) || c == '.' || c == '-' || c == '_';
  }
}
