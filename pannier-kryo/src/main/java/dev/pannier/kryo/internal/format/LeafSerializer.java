package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.IncompatibleClassException;
import dev.pannier.kryo.internal.guard.Failures;
import java.nio.charset.UnsupportedCharsetException;
import java.time.zone.ZoneRulesException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A JDK value that holds no other object. */
final class LeafSerializer extends FormatSerializer {

  interface Writer<T> {
    void write(FormatKryo kryo, Output output, T value);
  }

  interface Reader {
    @Nullable Object read(FormatKryo kryo, Input input);
  }

  private final Class<?> type;
  private final Writer<Object> writer;
  private final Reader reader;

  @SuppressWarnings("unchecked") // Kryo calls a serializer only for the class that it was made for.
  <T> LeafSerializer(Class<T> type, Writer<T> writer, Reader reader) {
    super(Encoding.BUILT_IN);
    this.type = type;
    this.writer = (Writer<Object>) writer;
    this.reader = reader;
  }

  /** For a class that one of Kryo's own serializers gets right. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  static LeafSerializer of(Class<?> type, Serializer kryos) {
    return new LeafSerializer(type, kryos::write, (kryo, input) -> kryos.read(kryo, input, type));
  }

  /** Reads a string that cannot be null. */
  static String readText(Input input) {
    String text = input.readString();
    if (text == null) {
      throw Failures.damaged("a string is missing");
    }
    return text;
  }

  @Override
  public void write(Kryo owner, Output output, Object value) {
    FormatKryo kryo = (FormatKryo) owner;
    writer.write(kryo, output, value);
  }

  @Override
  public Object read(Kryo owner, Input input, Class<?> declared) {
    FormatKryo kryo = (FormatKryo) owner;
    try {
      return Objects.requireNonNull(reader.read(kryo, input));
    } catch (ZoneRulesException | UnsupportedCharsetException e) {
      throw new IncompatibleClassException(
          "This JVM does not know the time zone or charset of a stored "
              + type.getName()
              + ". Read it on a JVM as new as the one that wrote it",
          e);
    } catch (RuntimeException e) {
      Failures.rethrowKnown(e);
      throw Failures.damaged("it holds a malformed " + type.getTypeName(), e);
    }
  }
}
