package dev.pannier.maven.template;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.StringSerializer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads string fields. Kryo's own encoding is copied a character at a time, and is most
 * of the cost of a typical object. Latin-1 text with its length in front is one array copy.
 *
 * <pre>
 * string = NULL | OBJECT, as Kryo writes an object | UNICODE, as Output.writeString writes it
 *        | LATIN_1 + length, one byte for each character
 * </pre>
 */
@SuppressWarnings("deprecation") // The two deprecated String methods are exact for Latin-1.
final class Strings {
  private static final int NULL = 0;
  private static final int OBJECT = 1;
  private static final int UNICODE = 2;
  private static final int LATIN_1 = 3;
  private static final int LONGEST_LATIN_1 = 255 - LATIN_1;

  /** Up to this length, writing a shared string again is cheaper than looking every string up. */
  private static final int LONGEST_UNSHARED = 64;

  private Strings() {}

  /**
   * Whether the application has its own serializer for strings, and Kryo would have used it.
   *
   * @param always true in a record or a list; FieldSerializer uses it only with references on
   */
  static boolean haveOwnSerializer(Kryo kryo, boolean always) {
    return (always || kryo.getReferences())
        && kryo.getSerializer(String.class).getClass() != StringSerializer.class;
  }

  static void write(Kryo kryo, Output output, @Nullable String value, boolean ownSerializer) {
    if (value == null) {
      output.writeByte(NULL);
      return;
    }
    int length = value.length();
    if (ownSerializer || (length > LONGEST_UNSHARED && kryo.getReferences())) {
      output.writeByte(OBJECT);
      kryo.writeObject(output, value);
    } else if (length > LONGEST_LATIN_1 || !isLatin1(value)) {
      output.writeByte(UNICODE);
      output.writeString(value);
    } else if (output.getClass() == Output.class
        && output.getBuffer().length - output.position() > length) {
      byte[] buffer = output.getBuffer();
      int position = output.position();
      buffer[position] = (byte) (LATIN_1 + length);
      value.getBytes(0, length, buffer, position + 1);
      output.setPosition(position + 1 + length);
    } else {
      output.writeByte(LATIN_1 + length);
      output.writeBytes(value.getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  static @Nullable String read(Kryo kryo, Input input) {
    int tag = input.readByteUnsigned();
    int length = tag - LATIN_1;
    int position = input.position();
    if (length > 0 && input.getClass() == Input.class && input.limit() - position >= length) {
      input.setPosition(position + length);
      return new String(input.getBuffer(), 0, position, length);
    }
    return readSlowly(kryo, input, tag);
  }

  private static @Nullable String readSlowly(Kryo kryo, Input input, int tag) {
    if (tag == NULL) {
      return null;
    } else if (tag == OBJECT) {
      return kryo.readObject(input, String.class);
    } else if (tag == UNICODE) {
      return input.readString();
    }
    return tag == LATIN_1
        ? ""
        : new String(input.readBytes(tag - LATIN_1), StandardCharsets.ISO_8859_1);
  }

  private static boolean isLatin1(String value) {
    for (int i = 0; i < value.length(); i++) {
      if (value.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }
}
