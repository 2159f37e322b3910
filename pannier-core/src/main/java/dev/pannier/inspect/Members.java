package dev.pannier.inspect;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/** The members of a collection or map, kept as offsets: there may be many millions. */
final class Members extends AbstractList<StoredValue> implements RandomAccess {
  /** An offset, with room for the array to grow. */
  static final int MEMBER_SIZE = 3 * Integer.BYTES;

  private final StoredMessage message;
  private int[] offsets = new int[8];
  private int size;

  Members(StoredMessage message) {
    this.message = message;
  }

  void addAt(int offset) {
    if (size == offsets.length) {
      offsets = Arrays.copyOf(offsets, size + size / 2);
    }
    offsets[size++] = offset;
  }

  @Override
  public StoredValue get(int index) {
    return StoredValue.at(message, message.readerAt(offsets[Objects.checkIndex(index, size)]));
  }

  @Override
  public int size() {
    return size;
  }
}
