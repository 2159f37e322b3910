package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Serializer;
import dev.pannier.kryo.internal.guard.Failures;
import java.util.List;

/**
 * What follows a class in a message. It is stored with the class's name, so that a reader never
 * takes one encoding for another, and can pass over a value whose class it lacks.
 */
enum Encoding {
  /** A {@link Layout} the first time, then the fields. */
  FIELDS('F'),
  /** The constant's name. */
  ENUM('E'),
  /** Nothing. */
  SINGLETON('S'),
  /** A count, then that many values. */
  SEQUENCE('Q'),
  /** Bytes that only this class's built-in serializer understands. */
  BUILT_IN('B'),
  /** Whatever a user's serializer or a {@code KryoSerializable} wrote. */
  CUSTOM('C');

  private static final List<Encoding> ALL = List.of(values());

  final byte code;

  Encoding(char code) {
    this.code = (byte) code;
  }

  static Encoding of(byte code) {
    for (Encoding encoding : ALL) {
      if (encoding.code == code) {
        return encoding;
      }
    }
    throw Failures.damaged("a class has an unknown encoding");
  }

  static Encoding of(Serializer<?> serializer) {
    return serializer instanceof FormatSerializer own ? own.encoding : CUSTOM;
  }
}
