package dev.pannier.benchmarks.byhand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;

/** Writes a message. It never asks for room: running out throws, and the caller starts again. */
final class Output extends Message {
  private static final int BULK_CHARS = 16;

  private final Scratch scratch;

  Output(Scratch scratch) {
    super(scratch.bytes, 0);
    this.scratch = scratch;
    copy(Type.HEADER);
  }

  byte[] toArray() {
    return Arrays.copyOf(bytes, position);
  }

  /** Starts an object of a final class, and returns whether its fields have to follow. */
  boolean open(Object value, Type type) {
    if (!isNew(value)) {
      return false;
    }
    type(type);
    return true;
  }

  /** Starts a list, and returns how many elements have to follow. */
  int open(List<?> list) {
    if (!isNew(list)) {
      return 0;
    }
    int size = exactly(ArrayList.class, list).size();
    bytes[position++] = ARRAY_LIST;
    count(size);
    return size;
  }

  void date(Date date) {
    if (isNew(date)) {
      int at = skip(9);
      bytes[at] = DATE;
      LONG.set(bytes, at + 1, exactly(Date.class, date).getTime());
    }
  }

  <E extends Enum<E>> void constant(E value, Type.Choice<E> choice) {
    if (value == null) {
      bytes[position++] = NULL;
      return;
    }
    Type constant = value == choice.first() ? choice.firstType() : choice.secondType();
    if (numberOf(constant) < 0) {
      bytes[position++] = CONSTANT;
      type(choice.type());
    }
    type(constant);
  }

  void strings(List<?> list) {
    for (int i = 0, size = open(list); i < size; i++) {
      string((String) list.get(i));
    }
  }

  void string(String text) {
    if (text != null && text.length() <= MAX_SHORT_STRING && isLatin1(text)) {
      bytes[position] = (byte) text.length();
      latin1(skip(1 + text.length()) + 1, text);
    } else {
      otherString(text);
    }
  }

  private void otherString(String text) {
    boolean shared = text == null || text.length() > MAX_SHORT_STRING;
    if (shared && !isNew(text)) {
      return;
    }
    int length = text.length();
    boolean latin1 = shared && isLatin1(text);
    bytes[position++] = latin1 ? SHARED_LATIN1 : shared ? SHARED_UTF16 : UTF16;
    count(length);
    if (latin1) {
      latin1(skip(length), text);
    } else if (length >= BULK_CHARS) {
      scratch.put(skip(2 * length), text);
    } else {
      for (int i = 0, at = skip(2 * length); i < length; i++) {
        CHAR.set(bytes, at + 2 * i, text.charAt(i));
      }
    }
  }

  @SuppressWarnings("deprecation") // The only way to copy a string's bytes without a new array.
  private void latin1(int at, String text) {
    text.getBytes(0, text.length(), bytes, at);
  }

  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  /** Writes null or a reference, or else gives the value an id. */
  private boolean isNew(Object value) {
    if (value == null) {
      bytes[position++] = NULL;
      return false;
    }
    for (int id = 0; id < objectCount; id++) {
      if (objects[id] == value) {
        CHAR.set(bytes, skip(2), (char) (REFERENCE | id << 8));
        return false;
      }
    }
    add(value);
    return true;
  }

  private void type(Type type) {
    int number = numberOf(type);
    if (number >= 0) {
      bytes[position++] = (byte) (FIRST_TYPE + number);
    } else {
      number(type);
      copy(type.bytes());
    }
  }

  private void count(int count) {
    for (; count > 0x7F; count >>>= 7) {
      bytes[position++] = (byte) (count | 0x80);
    }
    bytes[position++] = (byte) count;
  }

  private void copy(byte[] source) {
    System.arraycopy(source, 0, bytes, skip(source.length), source.length);
  }

  private static <T> T exactly(Class<T> type, Object value) {
    if (value.getClass() != type) {
      throw ByHand.notWrittenFor(value);
    }
    return type.cast(value);
  }
}
