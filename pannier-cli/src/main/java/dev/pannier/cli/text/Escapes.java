package dev.pannier.cli.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Keeps text from the data from steering a terminal, or passing for other text. */
public final class Escapes {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .characterEscapes(new JsonEscapes())
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          // Output that a failure has cut short must not look whole.
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private Escapes() {}

  /** Returns an indenting generator of UTF-8 that escapes what {@link #visible} does. */
  public static JsonGenerator json(OutputStream out) throws IOException {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return JSON.createGenerator(out)
        .setPrettyPrinter(
            new DefaultPrettyPrinter(separators)
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter));
  }

  /** Returns the text with JSON's escapes for controls, invisible marks and surrogates. */
  public static String visible(String text) {
    StringBuilder visible = new StringBuilder(text.length());
    text.chars().forEach(c -> visible.append(isUnsafe(c) ? escape(c) : Character.toString(c)));
    return visible.toString();
  }

  /** Returns a name or key as it is, or as a JSON string if it could be misread. */
  public static String quoteIfNeeded(String text) {
    boolean plain =
        !text.isEmpty()
            && text.equals(text.strip())
            && !text.startsWith("\"")
            && text.chars().noneMatch(Escapes::isUnsafe);
    return plain ? text : quote(text);
  }

  /** Returns the text as a JSON string. */
  public static String quote(String text) {
    return '"' + visible(new String(JsonStringEncoder.getInstance().quoteAsString(text))) + '"';
  }

  /** Returns the content of a JSON string, and any other text as it is. */
  public static String unquote(String text) {
    if (!text.startsWith("\"")) {
      return text;
    }
    try (JsonParser parser = JSON.createParser(text)) {
      String content = parser.nextTextValue();
      return parser.nextToken() == null ? content : text;
    } catch (IOException notJson) {
      return text;
    }
  }

  /** Whole pairs of surrogates too: Jackson asks about one half at a time. */
  private static boolean isUnsafe(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }

  private static String escape(int c) {
    return "\\u" + HexFormat.of().withUpperCase().toHexDigits((char) c);
  }

  private static final class JsonEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1L;
    private static final int DELETE = 0x7F;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes[DELETE] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return isUnsafe(c) ? new SerializedString(escape(c)) : null;
    }
  }
}
