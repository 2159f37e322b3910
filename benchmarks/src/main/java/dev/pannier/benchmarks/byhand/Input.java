package dev.pannier.benchmarks.byhand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Objects;

/** Reads a message. It refuses a changed class, for which a serializer would take a slower path. */
final class Input extends Message {
  private static final int BULK_CHARS = 32;

  Input(byte[] bytes, int position) {
    super(bytes, position);
  }

  /** Passes over the start of a new value of {@code type}, if that comes next. */
  boolean opens(Type type) {
    int number = numberOf(type);
    if (number >= 0) {
      return takes((byte) (FIRST_TYPE + number));
    }
    if (!takes(type.bytes())) {
      return false;
    }
    number(type);
    return true;
  }

  boolean takes(byte tag) {
    if (bytes[position] != tag) {
      return false;
    }
    position++;
    return true;
  }

  boolean takes(byte[] expected) {
    int end = position + expected.length;
    if (end > bytes.length || !Arrays.equals(bytes, position, end, expected, 0, expected.length)) {
      return false;
    }
    position = end;
    return true;
  }

  /** Reads what is not a new value: null or a reference. */
  Object earlier() {
    if (takes(NULL)) {
      return null;
    }
    require(takes(REFERENCE));
    return objects[Objects.checkIndex(bytes[position++] & 0xFF, objectCount)];
  }

  Date date() {
    return takes(DATE) ? add(new Date((long) LONG.get(bytes, skip(8)))) : (Date) earlier();
  }

  <E extends Enum<E>> E constant(Type.Choice<E> choice) {
    if (takes(NULL)) {
      return null;
    }
    boolean isNew = takes(CONSTANT);
    require(!isNew || opens(choice.type()));
    if (isNew == (numberOf(choice.firstType()) < 0) && opens(choice.firstType())) {
      return choice.first();
    }
    require(isNew == (numberOf(choice.secondType()) < 0) && opens(choice.secondType()));
    return choice.second();
  }

  List<?> strings() {
    if (!takes(ARRAY_LIST)) {
      return (List<?>) earlier();
    }
    int size = count();
    List<String> list = add(new ArrayList<>(size));
    for (int i = 0; i < size; i++) {
      list.add(string());
    }
    return list;
  }

  String string() {
    int tag = bytes[position] & 0xFF;
    return tag <= MAX_SHORT_STRING ? latin1(skip(1 + tag) + 1, tag) : otherString();
  }

  private String otherString() {
    if (takes(UTF16)) {
      return utf16(count());
    } else if (takes(SHARED_UTF16)) {
      return add(utf16(count()));
    } else if (takes(SHARED_LATIN1)) {
      int length = count();
      return add(latin1(skip(length), length));
    }
    return (String) earlier();
  }

  @SuppressWarnings("deprecation") // Small enough to be inlined, unlike the one with a charset.
  private String latin1(int at, int length) {
    return new String(bytes, 0, at, length);
  }

  private String utf16(int length) {
    int at = skip(2 * length);
    char[] chars = Scratch.OF_THREAD.get().chars;
    if (length > chars.length) {
      chars = new char[length];
    }
    if (length >= BULK_CHARS) {
      Scratch.charsOf(bytes, at).get(0, chars, 0, length);
    } else {
      for (int i = 0; i < length; i++) {
        chars[i] = (char) CHAR.get(bytes, at + 2 * i);
      }
    }
    return new String(chars, 0, length);
  }

  /** Reads a count of things that each take at least a byte, so it is safe to allocate for. */
  int count() {
    int count = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      count |= (next & 0x7F) << shift;
      if (next >= 0) {
        require(shift < 28 && count <= bytes.length - position);
        return count;
      }
    }
  }

  static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException("The message is damaged, or its classes have changed");
    }
  }
}
