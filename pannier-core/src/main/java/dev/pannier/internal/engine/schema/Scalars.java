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
    if (tag >= Tags.INT && tag < Tags.LONG) {
      return (int) in.readSigned(intWidth(tag));
    } else if (tag >= Tags.LONG && tag < Tags.FLOAT) {
      return in.readSigned(longWidth(tag));
    } else if (tag == Tags.DOUBLE) {
      return Double.longBitsToDouble(in.readLong());
    }
    return readOther(in, tag);
  }

  private static int intWidth(int tag) {
    return tag - Tags.INT + 1;
  }

  private static int longWidth(int tag) {
    return 2 * (tag - Tags.LONG + 1);
  }

  private static @Nullable Object readOther(ByteReader in, int tag) {
    return switch (tag) {
      case Tags.NULL -> null;
      case Tags.FALSE -> false;
      case Tags.TRUE -> true;
      case Tags.BYTE -> (byte) in.readByte();
      case Tags.SHORT -> in.readShort();
      case Tags.CHAR -> (char) in.readShort();
      case Tags.FLOAT -> Float.intBitsToFloat(in.readInt());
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
          case Tags.SHORT, Tags.CHAR, Tags.REFERENCE_16 -> 2;
          case Tags.FLOAT, Tags.REFERENCE_32 -> 4;
          case Tags.DOUBLE -> 8;
          case Tags.SHARED_LATIN1 -> in.readCount();
          case Tags.UTF16, Tags.SHARED_UTF16 -> 2L * in.readCount();
          default -> tag < Tags.INT ? tag : tag < Tags.LONG ? intWidth(tag) : longWidth(tag);
        });
  }

  /** Reads the id in a reference, which must be below {@code idCount}. */
  public static int readId(ByteReader in, int tag, int idCount) {
    int width = 1 << (tag - Tags.REFERENCE_8);
    int id = (int) (in.readSigned(width) & ((1L << (Byte.SIZE * width)) - 1));
    if (id < 0 || id >= idCount) {
      throw ByteReader.damaged("it refers to an object that it does not hold");
    }
    return id;
  }

  public static RuntimeException unknownTag() {
    return ByteReader.damaged("a value starts with a byte that is not a known tag or type");
  }
}
