package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.bytes.Scratch;
import dev.pannier.internal.engine.schema.Tags;
import java.util.Arrays;

/** The types that one message has defined, by number. */
final class TypeNumbers {
  private static final int NONE = -1;

  /**
   * By the low bits of a type's serial, the number of the last type that had them. What earlier
   * messages left does no harm, since a guess is checked against {@link #serials}.
   */
  private final char[] guesses;

  private long[] serials = new long[16];
  private int count;

  /** Once this is set, a wrong guess no longer proves that a type is new. */
  private boolean collided;

  TypeNumbers(Scratch scratch) {
    this.guesses = scratch.typeGuesses;
  }

  int count() {
    return count;
  }

  /** Returns the number if it has a tag of its own and the guess is right; else less than 0. */
  int guess(TypeTag type) {
    int number = guesses[slotOf(type.serial())];
    return number < count && number < Tags.TAGGED_TYPES && serials[number] == type.serial()
        ? number
        : NONE;
  }

  /** Returns the number, or less than 0 for a type that is new. */
  int find(TypeTag type) {
    int number = guesses[slotOf(type.serial())];
    if (number < count && serials[number] == type.serial()) {
      return number;
    }
    return collided ? search(type) : NONE;
  }

  private int search(TypeTag type) {
    int number = count - 1;
    while (number >= 0 && serials[number] != type.serial()) {
      number--;
    }
    return number;
  }

  void add(TypeTag type) {
    int slot = slotOf(type.serial());
    int earlier = guesses[slot];
    if (earlier < count && slotOf(serials[earlier]) == slot) {
      collided = true;
    }
    if (count == serials.length) {
      serials = Arrays.copyOf(serials, 2 * count);
    }
    guesses[slot] = (char) count;
    serials[count++] = type.serial();
  }

  /** Forgets the types from this number on. */
  void truncate(int number) {
    count = number;
    collided &= number > 0;
  }

  private static int slotOf(long serial) {
    return (int) serial & (Scratch.TYPE_GUESSES - 1);
  }
}
