package dev.pannier.benchmarks.model;

import java.util.Random;
import java.util.StringJoiner;

/** Random strings. They avoid {@code +}, which would warm up the JVM before the startup suite. */
final class Texts {
  private static final String LATIN = "abcdefghijklmnopqrstuvwxyz";
  private static final String[] SCRIPTS = {
    "абвгдежзиклмнопрстуфхцчшэюя   ", "αβγδεζηθικλμνξοπρστυφχψω   ", "日本語中文字東京大学生時間人年山川水火。"
  };

  private Texts() {}

  /** Returns {@code prefix} followed by {@code length} lower-case letters. */
  static String letters(Random random, String prefix, int length) {
    return drawn(random, prefix, LATIN, length);
  }

  static String digits(Random random, String prefix, int length) {
    return drawn(random, prefix, "0123456789", length);
  }

  /** Returns {@code count} words of two to nine letters, with spaces between them. */
  static String words(Random random, int count) {
    StringJoiner text = new StringJoiner(" ");
    for (int i = 0; i < count; i++) {
      text.add(letters(random, "", random.nextInt(2, 10)));
    }
    return text.toString();
  }

  /** Returns text in Cyrillic, Greek or Han characters. */
  static String nonLatin(Random random, int length) {
    return drawn(random, "", SCRIPTS[random.nextInt(SCRIPTS.length)], length);
  }

  private static String drawn(Random random, String prefix, String alphabet, int length) {
    StringBuilder text = new StringBuilder(prefix);
    for (int i = 0; i < length; i++) {
      text.append(alphabet.charAt(random.nextInt(alphabet.length())));
    }
    return text.toString();
  }
}
