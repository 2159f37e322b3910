package dev.pannier.internal.message;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pannier.UnreadableFormatException;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.guard.Damage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The start of a message.
 *
 * <pre>
 *   0         1                    2                              3 (own formats only)
 *   +------+  +--------+--------+  +---+-------+---------------+  +---+--------+  +------+
 *   | 0xF7 |  | format | version|  | C | 0 0 0 | compression   |  | C | length |  | name |
 *   +------+  +--------+--------+  +---+-------+---------------+  +---+--------+  +------+
 *              4 bits   4 bits      1   3       4 bits             1   7 bits      ASCII
 * </pre>
 *
 * <p>C says that the body has a checksum. An own format's header says so twice: such a format may
 * accept any bytes, so one changed byte must not be able to switch the check off.
 *
 * <p>A plain Java stream has no header, and is known by its own first bytes.
 */
record Header(String format, int compression, boolean checksum) {
  static final int LENGTH = ByteWriter.HEADER_LENGTH;
  static final int UNCOMPRESSED = 0;

  private static final int MAGIC = 0xF7;
  private static final int VERSION = 1;
  private static final int OWN_FORMAT = 15;
  private static final int CHECKSUM = 0x80;
  private static final int UNASSIGNED_FLAGS = 0x70;
  private static final int[] JAVA_STREAM = {0xAC, 0xED, 0x00, 0x05};

  /** A format's id is its position here, plus one. */
  private static final String[] NUMBERED = {Formats.NATIVE, Formats.JAVA, Formats.KRYO};

  /** Returns the header of a plain native message, with its first byte lowest. */
  static int plainNative() {
    return Bytes.getInt(
        Arrays.copyOf(new Header(Formats.NATIVE, UNCOMPRESSED, false).toBytes(), Integer.BYTES), 0);
  }

  /** Returns whether the body is stored as the format wrote it. */
  boolean isPlain() {
    return compression == UNCOMPRESSED && !checksum;
  }

  byte[] toBytes() {
    if (format.equals(Formats.FALLBACK) || (isPlain() && format.equals(Formats.JAVA))) {
      return new byte[0];
    }
    int id = OWN_FORMAT;
    for (int i = 0; i < NUMBERED.length; i++) {
      id = NUMBERED[i].equals(format) ? i + 1 : id;
    }
    int flags = checksum ? CHECKSUM : 0;
    byte[] bytes = new byte[id == OWN_FORMAT ? LENGTH + 1 + format.length() : LENGTH];
    bytes[0] = (byte) MAGIC;
    bytes[1] = (byte) (id << 4 | VERSION);
    bytes[2] = (byte) (flags | compression);
    if (id == OWN_FORMAT) {
      bytes[LENGTH] = (byte) (flags | format.length());
      System.arraycopy(format.getBytes(ISO_8859_1), 0, bytes, LENGTH + 1, format.length());
    }
    return bytes;
  }

  /**
   * Consumes the header, if the input has one.
   *
   * @param fallback whether input that has no valid header is the fallback's, rather than an error
   * @param javaStreams whether, given a fallback, a plain Java stream is still told apart
   */
  static Header read(RawInput in, boolean fallback, boolean javaStreams) {
    if (in.peek(0) < 0) {
      throw Damage.of("it is empty");
    }
    if ((javaStreams || !fallback) && isJavaStream(in)) {
      return new Header(Formats.JAVA, UNCOMPRESSED, false);
    }
    String unknown = unknownPart(in);
    if (unknown != null) {
      if (fallback) {
        return new Header(Formats.FALLBACK, UNCOMPRESSED, false);
      }
      throw in.endedWhilePeeking() ? Damage.cut() : new UnreadableFormatException(unknown);
    }
    int id = in.peek(1) >> 4;
    String format = id == OWN_FORMAT ? ownName(in) : NUMBERED[id - 1];
    Header header = new Header(format, in.peek(2) & 0xF, (in.peek(2) & CHECKSUM) != 0);
    in.take(id == OWN_FORMAT ? LENGTH + 1 + format.length() : LENGTH);
    return header;
  }

  private static boolean isJavaStream(RawInput in) {
    for (int i = 0; i < JAVA_STREAM.length; i++) {
      if (in.peek(i) != JAVA_STREAM[i]) {
        return false;
      }
    }
    return true;
  }

  /** Says why the input has no valid header, or returns null if it has one. */
  private static @Nullable String unknownPart(RawInput in) {
    if (in.peek(0) != MAGIC) {
      return "The bytes are not a message: they start with neither Pannier's header nor that of a"
          + " Java stream. To read data that has no header, add .fallback(...) to the builder";
    }
    int id = in.peek(1) >> 4;
    int version = in.peek(1) & 0xF;
    int flags = in.peek(2);
    if (id != OWN_FORMAT && (id < 1 || id > NUMBERED.length)) {
      return newer("format number " + id);
    }
    if (version != VERSION) {
      return newer("version " + version + " of its format");
    }
    if ((flags & UNASSIGNED_FLAGS) != 0) {
      return newer("flags 0x" + Integer.toHexString(flags & UNASSIGNED_FLAGS));
    }
    if (id == OWN_FORMAT
        && (((in.peek(LENGTH) ^ flags) & CHECKSUM) != 0 || !isOwnName(ownName(in)))) {
      return "The bytes are not a message: their header holds no valid format name";
    }
    return null;
  }

  private static boolean isOwnName(String name) {
    return Formats.isName(name) && !name.equals(Formats.KRYO);
  }

  private static String ownName(RawInput in) {
    char[] name = new char[in.peek(LENGTH) & ~CHECKSUM & 0xFF];
    for (int i = 0; i < name.length; i++) {
      name[i] = (char) in.peek(LENGTH + 1 + i);
    }
    return new String(name);
  }

  static String newer(String part) {
    return "The message uses "
        + part
        + ", which this Pannier does not know. If a newer one wrote it, upgrade; otherwise the"
        + " bytes are damaged or not a message";
  }
}
