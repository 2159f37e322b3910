package dev.pannier.benchmarks.byhand;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pannier.Pannier;
import java.util.Arrays;

/**
 * A class or an enum constant. It is a record so that the JIT compiler trusts its fields.
 *
 * @param shift where {@link Message} keeps the type's number
 * @param bytes what introduces it: a tag and a definition, or a constant's name
 */
@SuppressWarnings("ArrayRecordComponent")
record Type(int shift, byte[] bytes) {
  private static final int HEADER_LENGTH = 3;
  private static int count;

  static final byte[] HEADER = Arrays.copyOf(pannier(""), HEADER_LENGTH);

  /** Takes the definition of a class or an enum from Pannier's message for {@code sample}. */
  static Type of(Object sample) {
    byte[] message = pannier(sample);
    int start = HEADER_LENGTH + (sample instanceof Enum ? 1 : 0);
    Input in = new Input(message, start + 1);
    int length = in.count();
    return next(Arrays.copyOfRange(message, start, in.position + length));
  }

  static Type ofConstant(Enum<?> constant) {
    return next(((char) constant.name().length() + constant.name()).getBytes(UTF_8));
  }

  private static Type next(byte[] bytes) {
    return new Type(Message.BITS_PER_TYPE * count++, bytes);
  }

  private static byte[] pannier(Object value) {
    return Pannier.builder().allow("dev.pannier.benchmarks.**").build().serialize(value);
  }

  /** An enum with two constants. */
  record Choice<E extends Enum<E>>(Type type, E first, Type firstType, E second, Type secondType) {
    Choice(E first, E second) {
      this(of(first), first, ofConstant(first), second, ofConstant(second));
    }
  }
}
