package dev.pannier.internal.engine.builtin;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.ClassCache;
import dev.pannier.internal.engine.graph.ClassResolver;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeReader;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.UnwritableException;
import dev.pannier.internal.engine.hooks.JdkOutput;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definitions;
import java.io.File;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Currency;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Values that are text, or are known by a name. */
final class TextCodec extends LeafCodec {
  static final RecentNames<Locale> LOCALES =
      new RecentNames<>() {
        @Override
        Locale parse(String tag) {
          return Locale.forLanguageTag(tag);
        }
      };

  TextCodec(Builtin type) {
    super(type);
  }

  /** Returns a writer for one serializer, which checks each class once. */
  static TypeWriter classWriter() {
    ClassCache<AtomicReference<byte @Nullable []>> checkedNames = new CheckedNames();
    return new TypeWriter() {
      @Override
      public void write(GraphWriter out, Object value) {
        Class<?> type = (Class<?>) value;
        AtomicReference<byte @Nullable []> checked = checkedNames.get(type);
        byte[] name = checked.get();
        if (name == null) {
          JdkOutput.checkLoadable(type);
          out.call().checkAllowed(type);
          name = Definitions.encodeName(type.getName());
          checked.set(name);
        }
        Builtin.CLASS.writeTag(out);
        out.writeBytes(name);
      }
    };
  }

  private static final class CheckedNames extends ClassCache<AtomicReference<byte @Nullable []>> {
    @Override
    protected AtomicReference<byte @Nullable []> create(Class<?> type) {
      return new AtomicReference<>();
    }
  }

  static TypeReader classReader(ClassResolver resolver) {
    return new BuiltinReader(Builtin.CLASS) {
      @Override
      public Object read(GraphReader in) {
        return in.types().classNamed(in.readName(), resolver);
      }
    };
  }

  @Override
  void encode(ByteWriter out, Object value) {
    if (value instanceof Locale locale) {
      out.writeName(locale.toLanguageTag());
    } else if (value instanceof Currency currency) {
      out.writeName(currency.getCurrencyCode());
    } else if (value instanceof Charset charset) {
      out.writeName(charset.name());
    } else if (value instanceof URI uri) {
      out.writeName(uri.toString());
    } else if (value instanceof File file) {
      out.writeByte(File.separatorChar);
      out.writeName(file.getPath());
    } else if (value instanceof TimeZone zone) {
      out.writeName(zone.getID());
    } else if (type == Builtin.PATH) {
      Path path = (Path) value;
      if (path.getFileSystem() != FileSystems.getDefault()) {
        throw new UnwritableException(
            "A Path in a file system other than the default one cannot be stored. Store its URI");
      }
      out.writeName(path.toString());
    } else {
      String text = value.toString();
      out.writeCount(text.length());
      out.writeUtf16(text);
    }
  }

  /** A class is decoded to its name; only {@link #classReader} loads it. */
  @Override
  @SuppressWarnings("UnnecessaryStringBuilder")
  Object decode(ByteReader in) {
    return switch (type) {
      case LOCALE -> LOCALES.get(in.readName());
      case URI -> URI.create(in.readName());
      case FILE -> file((char) in.readByte(), in.readName());
      case TIME_ZONE -> Calendars.zone(in.readName());
      case CURRENCY -> currency(in.readName());
      case CHARSET -> Charset.forName(in.readName());
      case PATH -> Path.of(in.readName());
      case CLASS -> in.readName();
      case STRING_BUILDER -> new StringBuilder(in.readUtf16(in.readCount()));
      case STRING_BUFFER -> new StringBuffer(in.readUtf16(in.readCount()));
      default -> throw wrongType();
    };
  }

  /** As in Java, a path takes on the reader's separator. */
  private static File file(char separator, String path) {
    return new File(path.replace(separator, File.separatorChar));
  }

  /** New currencies come with new JDKs, so a code that is unknown here is no sign of damage. */
  private static Currency currency(String code) {
    try {
      return Currency.getInstance(code);
    } catch (IllegalArgumentException e) {
      if (!code.matches("[A-Z]{3}")) {
        throw e;
      }
      throw new IncompatibleClassException(
          "This JVM does not know the stored java.util.Currency. Read it with a newer JDK", e);
    }
  }
}
