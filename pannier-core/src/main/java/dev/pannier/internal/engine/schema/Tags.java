package dev.pannier.internal.engine.schema;

import dev.pannier.internal.engine.bytes.Latin1;

/**
 * The first byte of every value. {@code docs/format.md} has the whole grammar.
 *
 * <pre>
 * 00-3F  a Latin-1 string of that many characters
 * 40-5F  the constants below
 * 60-9F  the first 64 built-in types
 * A0-FD  the first 94 types defined in this message
 * FE-FF  never a tag: they start the blocks of a checksummed body
 * </pre>
 */
public final class Tags {
  private Tags() {}

  /** Strings up to this length may be repeated. Longer ones are always written once. */
  public static final int MAX_SHORT_STRING = Latin1.MAX_SHORT;

  public static final int NULL = 0x40;
  public static final int REFERENCE_8 = 0x41;
  public static final int REFERENCE_16 = 0x42;
  public static final int REFERENCE_32 = 0x43;
  public static final int FALSE = 0x44;
  public static final int TRUE = 0x45;
  public static final int BYTE = 0x46;
  public static final int SHORT = 0x47;
  public static final int CHAR = 0x48;

  /** The first of four tags: an int in 1, 2, 3 or 4 bytes. */
  public static final int INT = 0x49;

  /** The first of four tags: a long in 2, 4, 6 or 8 bytes. */
  public static final int LONG = 0x4D;

  public static final int FLOAT = 0x51;
  public static final int DOUBLE = 0x52;
  public static final int UTF16 = 0x53;
  public static final int SHARED_LATIN1 = 0x54;
  public static final int SHARED_UTF16 = 0x55;

  /** A definition, which gets the next type number, and then a value of that type. */
  public static final int DEFINE = 0x56;

  /** An enum's type and a constant's name. The pair gets the next type number. */
  public static final int CONSTANT = 0x57;

  /** A type number that has no tag of its own. */
  public static final int TYPE = 0x58;

  /** A built-in type that has no tag of its own. */
  public static final int BUILTIN = 0x59;

  /** In a frame: a count and that many bytes. */
  public static final int BLOCK = 0x5A;

  /** In a frame: the fields of the layer that the frame belongs to. */
  public static final int FIELDS = 0x5B;

  /** Closes a frame. */
  public static final int END = 0x5C;

  /** In place of an optional field's value, which could not be written. */
  public static final int ABSENT = 0x5D;

  /** Before a root that was replaced: the name of the class that it had. */
  public static final int ROOT_CLASS = 0x5E;

  public static final int FIRST_BUILTIN = 0x60;
  public static final int FIRST_TYPE = 0xA0;
  public static final int TAGGED_BUILTINS = FIRST_TYPE - FIRST_BUILTIN;
  public static final int TAGGED_TYPES = 0xFE - FIRST_TYPE;

  public static boolean isReference(int tag) {
    return tag >= REFERENCE_8 && tag <= REFERENCE_32;
  }

  public static boolean isBox(int tag) {
    return tag >= FALSE && tag <= DOUBLE;
  }

  public static boolean isInt(int tag) {
    return tag >= INT && tag < LONG;
  }

  public static boolean isLong(int tag) {
    return tag >= LONG && tag < FLOAT;
  }

  public static boolean isSharedString(int tag) {
    return tag == SHARED_LATIN1 || tag == SHARED_UTF16;
  }

  /** Returns whether the tag starts null, a box or a string. */
  public static boolean isScalar(int tag) {
    return tag <= SHARED_UTF16 && !isReference(tag);
  }
}
