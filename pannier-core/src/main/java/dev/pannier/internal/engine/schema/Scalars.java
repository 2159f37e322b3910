package dev.pannier.internal.engine.schema;

import dev.pannier.internal.engine.bytes.ByteReader;
import org.jspecify.annotations.Nullable;

/** Reads what follows the tag of null, a box, a string or a reference. */
public final class Scalars {
  private static final int BOX_SIZE = 16;

  private Scalars() {}

  public static @Nullable Object read(ByteReader in, int tag) {
    if (tag <= Tags.MAX_SHORT_STRING) {
      return in.readLatin1(tag);
    }
    in.charge(BOX_SIZE);
    return switch (tag) {
      case Tags.NULL -> null;
      case Tags.FALSE -> false;
      case Tags.TRUE -> true;
      case Tags.BYTE -> (byte) in.readByte();
      case Tags.SHORT -> in.readShort();
      case Tags.CHAR -> (char) in.readShort();
      case Tags.INT_16 -> (int) in.readShort();
      case Tags.INT_32 -> in.readInt();
      case Tags.LONG_32 -> (long) in.readInt();
      case Tags.LONG_64 -> in.readLong();
      case Tags.FLOAT -> Float.intBitsToFloat(in.readInt());
      case Tags.DOUBLE -> Double.longBitsToDouble(in.readLong());
      case Tags.SHARED_LATIN1 -> in.readLatin1(in.readCount());
      case Tags.UTF16, Tags.SHARED_UTF16 -> in.readUtf16(in.readCount());
      default -> throw unknownTag();
    };
  }

  /** Skips a scalar or a reference. */
  static void skip(ByteReader in, int tag) {
    in.skip(
        switch (tag) {
          case Tags.NULL, Tags.FALSE, Tags.TRUE -> 0;
          case Tags.BYTE, Tags.REFERENCE_8 -> 1;
          case Tags.SHORT, Tags.CHAR, Tags.INT_16, Tags.REFERENCE_16 -> 2;
          case Tags.INT_32, Tags.LONG_32, Tags.FLOAT, Tags.REFERENCE_32 -> 4;
          case Tags.LONG_64, Tags.DOUBLE -> 8;
          case Tags.SHARED_LATIN1 -> in.readCount();
          case Tags.UTF16, Tags.SHARED_UTF16 -> 2L * in.readCount();
          default -> tag;
        });
  }

  /** Reads the id in a reference, which must be below {@code idCount}. */
  public static int readId(ByteReader in, int tag, int idCount) {
    int id =
        tag == Tags.REFERENCE_8
            ? in.readByte()
            : tag == Tags.REFERENCE_16 ? in.readShort() & 0xFFFF : in.readInt();
    if (id < 0 || id >= idCount) {
      throw ByteReader.damaged("it refers to an object that it does not hold");
    }
    return id;
  }

  public static RuntimeException unknownTag() {
    return ByteReader.damaged("a value starts with a byte that is not a known tag or type");
  }
}
