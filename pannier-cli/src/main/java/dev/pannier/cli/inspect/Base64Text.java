package dev.pannier.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Escapes;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;

/** Base64 as it is copied out of logs, consoles and JSON. */
final class Base64Text {
  private static final Pattern IGNORED = Pattern.compile("[\\s\\p{Z}\\p{Cf}]+");

  private Base64Text() {}

  /** No message is UTF-8, since neither its header nor a Java stream starts as UTF-8 may. */
  static byte[] decodeIfText(byte[] input) {
    String text;
    try {
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(input)).toString();
    } catch (CharacterCodingException binary) {
      return input;
    }
    return decode(text)
        .orElseThrow(
            () ->
                new CommandException(
                    "The input is neither a message nor Base64: it has no header, and it has other"
                        + " characters or a piece missing"));
  }

  static Optional<byte[]> decode(String text) {
    String bare = Escapes.unquote(IGNORED.matcher(text).replaceAll(""));
    try {
      // The MIME decoder would skip any character, and so turn a mistake into other bytes.
      return Optional.of(
          Base64.getDecoder()
              .decode(IGNORED.matcher(bare).replaceAll("").replace('-', '+').replace('_', '/')));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
