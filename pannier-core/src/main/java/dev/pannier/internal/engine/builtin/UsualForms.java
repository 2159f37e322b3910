package dev.pannier.internal.engine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pannier.internal.engine.bytes.Latin1;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.UnwritableException;
import dev.pannier.internal.engine.graph.WriteFrame;
import dev.pannier.internal.engine.hooks.HookedWriter;
import dev.pannier.internal.engine.hooks.JdkOutput;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.schema.Builtin;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The JDK classes whose built-in form holds only their usual instances. The JDK's stream takes the
 * others, so that nothing is lost.
 */
final class UsualForms extends TypeWriter {
  private final Builtin type;
  private final TypeWriter usual;

  // Made when first needed, since that generates code.
  private volatile @Nullable TypeWriter other;

  UsualForms(Builtin type, TypeWriter usual) {
    this.type = type;
    this.usual = usual;
  }

  static boolean covers(Builtin type) {
    return switch (type) {
      case LOCALE, URI, FILE, TIME_ZONE, CALENDAR, PROPERTIES -> true;
      default -> false;
    };
  }

  @Override
  public void write(GraphWriter out, Object value) {
    writerFor(out, value).write(out, value);
  }

  @Override
  public @Nullable WriteFrame open(GraphWriter out, Object value) {
    return writerFor(out, value).open(out, value);
  }

  private TypeWriter writerFor(GraphWriter out, Object value) {
    return isUsual(out, value) ? usual : other(value.getClass());
  }

  private boolean isUsual(GraphWriter out, Object value) {
    return switch (type) {
      // A locale can be made of any strings, and a language tag drops the ill-formed ones.
      case LOCALE -> TextCodec.LOCALES.get(((Locale) value).toLanguageTag()).equals(value);
      case URI -> survivesUtf8(textOf((URI) value));
      case FILE -> survivesUtf8(value.toString());
      case TIME_ZONE -> Calendars.isKnownByItsId((TimeZone) value);
      case CALENDAR -> Calendars.isSettled((GregorianCalendar) value);
      default -> out.wasWritten(value) || !hasDefaults(out, (Properties) value);
    };
  }

  private TypeWriter other(Class<?> of) {
    TypeWriter writer = other;
    if (writer == null) {
      writer = new HookedWriter(ClassModel.of(of));
      other = writer;
    }
    return writer;
  }

  /** Every form of a URI is its text, and {@code relativize} can make one that means another. */
  private static String textOf(URI uri) {
    String text = uri.toString();
    try {
      if (uri.isAbsolute() || text.indexOf(':') < 0 || new URI(text).equals(uri)) {
        return text;
      }
    } catch (URISyntaxException e) {
      // Refused below; the cause would quote the value.
    }
    throw new UnwritableException(
        "A relative URI with a colon in its first segment cannot be parsed again. Start it with \"./\"");
  }

  private static boolean survivesUtf8(String text) {
    return Latin1.fits(text) || UTF_8.newEncoder().canEncode(text);
  }

  /**
   * No method tells of defaults that are still empty, but they are all that an empty copy holds.
   */
  private static boolean hasDefaults(GraphWriter out, Properties properties) {
    Properties empty = (Properties) properties.clone();
    empty.clear();
    return !JdkOutput.of(out).objectsInside(empty).isEmpty();
  }
}
