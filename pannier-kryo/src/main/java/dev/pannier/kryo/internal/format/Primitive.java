package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.Util;
import dev.pannier.kryo.internal.guard.Failures;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a field is stored: as one of Java's primitives, or as a class and an object. */
enum Primitive {
  BOOLEAN('Z', boolean.class),
  BYTE('B', byte.class),
  CHAR('C', char.class),
  SHORT('S', short.class),
  INT('I', int.class),
  LONG('J', long.class),
  FLOAT('F', float.class),
  DOUBLE('D', double.class),
  NONE('L', String.class);

  static final List<Primitive> ALL = List.of(values());

  final byte code;

  /** The class that a {@link ScalarSerializer} of this kind writes. */
  final Class<?> scalar;

  Primitive(char code, Class<?> type) {
    this.code = (byte) code;
    this.scalar = Util.getWrapperClass(type);
  }

  /** Returns the kind of a primitive type or its box, and {@link #NONE} for any other. */
  static Primitive of(Class<?> type) {
    Class<?> boxed = Util.getWrapperClass(type);
    return ALL.stream().filter(kind -> kind.scalar == boxed).findFirst().orElse(NONE);
  }

  static Primitive of(byte code) {
    for (Primitive kind : ALL) {
      if (kind.code == code) {
        return kind;
      }
    }
    throw Failures.damaged("a field has an unknown type");
  }

  /* These two stay out of the recursive methods, whose stack frames they would swell. */
  void writeField(Output output, Field field, Object owner) throws IllegalAccessException {
    switch (this) {
      case BOOLEAN -> output.writeBoolean(field.getBoolean(owner));
      case BYTE -> output.writeByte(field.getByte(owner));
      case CHAR -> output.writeChar(field.getChar(owner));
      case SHORT -> output.writeShort(field.getShort(owner));
      case INT -> output.writeVarInt(field.getInt(owner), false);
      case LONG -> output.writeVarLong(field.getLong(owner), false);
      case FLOAT -> output.writeFloat(field.getFloat(owner));
      case DOUBLE -> output.writeDouble(field.getDouble(owner));
      case NONE -> throw new IllegalStateException();
    }
  }

  void readField(Input input, Field field, Object owner) throws IllegalAccessException {
    switch (this) {
      case BOOLEAN -> field.setBoolean(owner, input.readBoolean());
      case BYTE -> field.setByte(owner, input.readByte());
      case CHAR -> field.setChar(owner, input.readChar());
      case SHORT -> field.setShort(owner, input.readShort());
      case INT -> field.setInt(owner, input.readVarInt(false));
      case LONG -> field.setLong(owner, input.readVarLong(false));
      case FLOAT -> field.setFloat(owner, input.readFloat());
      case DOUBLE -> field.setDouble(owner, input.readDouble());
      case NONE -> throw new IllegalStateException();
    }
  }

  Object readBoxed(Input input) {
    return switch (this) {
      case BOOLEAN -> input.readBoolean();
      case BYTE -> input.readByte();
      case CHAR -> input.readChar();
      case SHORT -> input.readShort();
      case INT -> input.readVarInt(false);
      case LONG -> input.readVarLong(false);
      case FLOAT -> input.readFloat();
      case DOUBLE -> input.readDouble();
      case NONE -> throw new IllegalStateException();
    };
  }

  /** Returns the same number as this kind's box, or null if it is no number or does not fit. */
  @Nullable Object convert(@Nullable Object value) {
    if (!(value instanceof Number number) || of(value.getClass()) == NONE) {
      return null;
    }
    Number result =
        switch (this) {
          case BYTE -> Byte.valueOf(number.byteValue());
          case SHORT -> Short.valueOf(number.shortValue());
          case INT -> Integer.valueOf(number.intValue());
          case LONG -> Long.valueOf(number.longValue());
          case FLOAT -> Float.valueOf(number.floatValue());
          case DOUBLE -> Double.valueOf(number.doubleValue());
          case BOOLEAN, CHAR, NONE -> null;
        };
    return result != null && isSame(number, result) ? result : null;
  }

  private static boolean isSame(Number a, Number b) {
    // Doubles tell apart fractions, infinities and NaN, but not all longs.
    return Double.compare(a.doubleValue(), b.doubleValue()) == 0
        && (!Double.isFinite(a.doubleValue()) || exact(a).compareTo(exact(b)) == 0);
  }

  private static BigDecimal exact(Number number) {
    return number instanceof Long whole
        ? BigDecimal.valueOf(whole)
        : new BigDecimal(number.doubleValue());
  }
}
