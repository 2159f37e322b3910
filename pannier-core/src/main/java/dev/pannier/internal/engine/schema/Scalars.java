package dev.pannier.internal.engine.schema;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.guard.Damage;
import org.jspecify.annotations.Nullable;

/** Boxes to bytes; and null, boxes, strings and references from bytes. */
public final class Scalars {
  private static final int BOX_SIZE = 16;

  /** By tag, from that of null to that of a double. */
  private static final byte[] WIDTHS = {0, 1, 2, 4, 0, 0, 1, 2, 2, 1, 2, 3, 4, 2, 4, 6, 8, 4, 8};

  private Scalars() {}

  /** Returns whether this is one of the boxes that collections mostly hold. */
  public static boolean isCommonBox(Object value) {
    return value instanceof Integer
        || value instanceof Long
        || value instanceof Double
        || value instanceof Boolean;
  }

  public static void writeBox(ByteWriter out, Object box) {
    if (!writeIfNumber(out, box)) {
      int tag = tagOf(box);
      out.writeSigned(tag, bitsOf(box), widthOf(tag));
    }
  }

  /**
   * The counterpart of {@link #readIfNumber}; writes nothing and returns false for any other value,
   * or at the end of the buffer.
   */
  public static boolean writeIfNumber(ByteWriter out, @Nullable Object value) {
    int tag;
    long bits;
    int width;
    if (value instanceof Integer number) {
      tag = intTag(number);
      bits = number;
      width = intWidth(tag);
    } else if (value instanceof Long number) {
      tag = longTag(number);
      bits = number;
      width = longWidth(tag);
    } else if (value instanceof Double number) {
      tag = Tags.DOUBLE;
      bits = Double.doubleToRawLongBits(number);
      width = Long.BYTES;
    } else {
      return false;
    }
    return out.writeSignedIfRoom(tag, bits, width);
  }

  public static void writeInt(ByteWriter out, int value) {
    int tag = intTag(value);
    out.writeSigned(tag, value, intWidth(tag));
  }

  public static int tagOf(Object box) {
    if (box instanceof Integer number) {
      return intTag(number);
    } else if (box instanceof Long number) {
      return longTag(number);
    } else if (box instanceof Boolean flag) {
      return flag ? Tags.TRUE : Tags.FALSE;
    } else if (box instanceof Double || box instanceof Float) {
      return box instanceof Double ? Tags.DOUBLE : Tags.FLOAT;
    }
    return box instanceof Byte ? Tags.BYTE : box instanceof Short ? Tags.SHORT : Tags.CHAR;
  }

  /** Returns the number whose low bytes follow the box's tag. */
  public static long bitsOf(Object box) {
    if (box instanceof Integer number) {
      return number;
    } else if (box instanceof Long number) {
      return number;
    } else if (box instanceof Boolean) {
      return 0;
    } else if (box instanceof Double number) {
      return Double.doubleToRawLongBits(number);
    } else if (box instanceof Float number) {
      return Float.floatToRawIntBits(number);
    }
    return box instanceof Character character ? character : ((Number) box).longValue();
  }

  /** Returns how many bytes follow the tag of null, a reference or a box. */
  public static int widthOf(int tag) {
    return WIDTHS[tag - Tags.NULL];
  }

  public static Object boxOf(int tag, long bits) {
    if (Tags.isInt(tag)) {
      return (int) bits;
    } else if (Tags.isLong(tag)) {
      return bits;
    }
    return switch (tag) {
      case Tags.FALSE, Tags.TRUE -> tag == Tags.TRUE;
      case Tags.BYTE -> (byte) bits;
      case Tags.SHORT -> (short) bits;
      case Tags.CHAR -> (char) bits;
      case Tags.FLOAT -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** Reads what follows the tag of null, a box or a string. */
  public static @Nullable Object read(ByteReader in, int tag) {
    if (tag <= Tags.MAX_SHORT_STRING) {
      return in.readLatin1(tag);
    } else if (Tags.isBox(tag)) {
      in.charge(BOX_SIZE);
      return boxOf(tag, in.readSigned(widthOf(tag)));
    }
    return switch (tag) {
      case Tags.NULL -> null;
      case Tags.SHARED_LATIN1 -> in.readLatin1(in.readCount());
      case Tags.UTF16, Tags.SHARED_UTF16 -> in.readUtf16(in.readCount());
      default -> throw unknownTag();
    };
  }

  /**
   * Reads an {@code Integer}, {@code Long} or {@code Double} with its tag; null, and nothing read,
   * if something else is next. A loop over members tries this first: it is small enough to be
   * inlined.
   */
  public static @Nullable Object readIfNumber(ByteReader in) {
    int tag = in.glance();
    if (tag < Tags.INT || tag > Tags.DOUBLE || tag == Tags.FLOAT || !in.hasWordAfterTag()) {
      return null;
    }
    in.charge(BOX_SIZE);
    if (tag < Tags.LONG) {
      return (int) in.readSignedAfterTag(intWidth(tag));
    } else if (tag < Tags.FLOAT) {
      return in.readSignedAfterTag(longWidth(tag));
    }
    return Double.longBitsToDouble(in.readSignedAfterTag(Long.BYTES));
  }

  public static Integer readInteger(ByteReader in, int tag) {
    in.charge(BOX_SIZE);
    return readInt(in, tag);
  }

  public static int readInt(ByteReader in, int tag) {
    return (int) in.readSigned(intWidth(tag));
  }

  public static Long readLong(ByteReader in, int tag) {
    in.charge(BOX_SIZE);
    return in.readSigned(longWidth(tag));
  }

  public static Double readDouble(ByteReader in) {
    in.charge(BOX_SIZE);
    return Double.longBitsToDouble(in.readLong());
  }

  private static int intTag(int value) {
    return Tags.INT + ((Integer.SIZE - Integer.numberOfLeadingZeros(value ^ (value >> 31))) >> 3);
  }

  private static int longTag(long value) {
    return Tags.LONG + ((Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) >> 4);
  }

  private static int intWidth(int tag) {
    return tag - Tags.INT + 1;
  }

  private static int longWidth(int tag) {
    return 2 * (tag - Tags.LONG + 1);
  }

  /** Skips a scalar or a reference. */
  static void skip(ByteReader in, int tag) {
    if (tag <= Tags.DOUBLE) {
      in.skip(tag <= Tags.MAX_SHORT_STRING ? tag : widthOf(tag));
    } else {
      in.skip((tag == Tags.SHARED_LATIN1 ? 1L : 2L) * in.readCount());
    }
  }

  /** Reads the id in a reference, which must be below {@code idCount}. */
  public static int readId(ByteReader in, int tag, int idCount) {
    int id =
        tag == Tags.REFERENCE_8
            ? in.readByte()
            : tag == Tags.REFERENCE_16 ? in.readShort() & 0xFFFF : in.readInt();
    if (id < 0 || id >= idCount) {
      throw Damage.of("it refers to an object that it does not hold");
    }
    return id;
  }

  public static RuntimeException unknownTag() {
    return Damage.of("a value starts with a byte that is not a known tag or type");
  }
}
