package dev.pannier.spring.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a setting whose letters were decoded wrongly, since it would name another directory or
 * class. It is not mended: the application's own code would still see it garbled.
 */
public final class Garbling {
  /** The bytes of one character in UTF-8, each as a character. */
  private static final Pattern UTF_8_AS_LATIN_1 =
      Pattern.compile(
          "[\\xC2-\\xDF][\\x80-\\xBF]|[\\xE0-\\xEF][\\x80-\\xBF]{2}|[\\xF0-\\xF4][\\x80-\\xBF]{3}");

  private Garbling() {}

  /** Throws an {@link IllegalArgumentException} that names the setting and the remedy. */
  public static void refuse(String setting, String value) {
    Matcher garbled = UTF_8_AS_LATIN_1.matcher(value);
    if (garbled.find()) {
      String meant = garbled.replaceAll(bytes -> Matcher.quoteReplacement(escape(bytes.group())));
      throw new IllegalArgumentException(
          setting
              + ": Its letters are garbled, since Spring reads a .properties file as Latin-1, not"
              + " UTF-8. Use YAML, or write "
              + meant);
    }
    if (value.indexOf('\uFFFD') >= 0) {
      throw new IllegalArgumentException(
          setting
              + ": Some of its letters could not be decoded. Save the file as UTF-8; for an argument"
              + " or an environment variable, use a UTF-8 locale");
    }
  }

  private static String escape(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8)
        .chars()
        .mapToObj(c -> "\\u" + HexFormat.of().toHexDigits((char) c))
        .collect(joining());
  }
}
