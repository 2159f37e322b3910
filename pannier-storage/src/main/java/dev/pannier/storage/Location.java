package dev.pannier.storage;

import java.io.Serializable;

/**
 * Where a value is kept.
 *
 * @param kind whether it is in a store or a queue
 * @param name the name of that store or queue
 * @param key the entry's key, or the message's id in decimal
 */
public record Location(Kind kind, String name, String key) implements Serializable {
  private static final int SHOWN_LENGTH = 200;

  /** What holds a value. */
  public enum Kind {
    STORE,
    QUEUE
  }

  /**
   * Returns text such as {@code key "o-1" of store "orders"}, on one line and of limited length.
   */
  @Override
  public String toString() {
    return kind == Kind.STORE
        ? "key " + quote(key) + " of store " + quote(name)
        : "message " + key + " of queue " + quote(name);
  }

  private static String quote(String text) {
    String shown = text.length() > SHOWN_LENGTH ? text.substring(0, SHOWN_LENGTH) + "..." : text;
    return '"' + shown.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?") + '"';
  }
}
