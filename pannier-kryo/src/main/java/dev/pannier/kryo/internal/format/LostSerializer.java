package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import dev.pannier.UnavailableClassException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes over a value whose class is missing or not allowed, inside a field that is skipped. */
final class LostSerializer extends FormatSerializer {
  private final UnavailableClassException reason;
  private @Nullable List<Layout.Stored> fields;

  private LostSerializer(Encoding encoding, UnavailableClassException reason) {
    super(encoding);
    this.reason = reason;
  }

  /** Throws {@code reason} if only the class itself could tell where its values end. */
  static Registration registrationFor(Encoding encoding, UnavailableClassException reason) {
    if (encoding == Encoding.CUSTOM || encoding == Encoding.BUILT_IN) {
      throw reason;
    }
    // Kryo decides by the class whether a reference comes first, and an enum has none.
    Class<?> alike = encoding == Encoding.ENUM ? Encoding.class : Object.class;
    return new Registration(alike, new LostSerializer(encoding, reason), DefaultClassResolver.NAME);
  }

  @Override
  public void write(Kryo kryo, Output output, Object value) {
    throw reason;
  }

  @Override
  public Object read(Kryo owner, Input input, Class<?> declared) {
    FormatKryo kryo = (FormatKryo) owner;
    Object lost = kryo.references.lose(reason);
    if (encoding == Encoding.ENUM) {
      LeafSerializer.readText(input);
    } else if (encoding == Encoding.SEQUENCE) {
      for (int left = Sequences.readCount(kryo, input, Sequences.ELEMENTS, 0); left > 0; left--) {
        kryo.readValue(input);
      }
    } else if (encoding == Encoding.FIELDS) {
      if (fields == null) {
        fields = Layout.parse(kryo, Layout.readBytes(input));
      }
      for (Layout.Stored field : fields) {
        field.skip(kryo, input);
      }
    }
    return lost;
  }
}
