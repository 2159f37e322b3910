package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.schema.Builtin;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Values that are made of numbers. */
final class NumberCodec extends LeafCodec {
  private static final int MAX_LONG_DIGITS = 18;

  NumberCodec(Builtin type) {
    super(type);
  }

  /** Returns the writer for {@link BigDecimal}, which has a short form and a long one. */
  static TypeWriter decimalWriter() {
    TypeWriter big = new NumberCodec(Builtin.BIG_DECIMAL).writer();
    return new TypeWriter() {
      @Override
      public void write(GraphWriter out, Object value) {
        BigDecimal decimal = (BigDecimal) value;
        int scale = decimal.scale();
        if (scale != (byte) scale || decimal.precision() > MAX_LONG_DIGITS) {
          big.write(out, value);
        } else {
          Builtin.SMALL_DECIMAL.writeTag(out);
          out.writeLong(decimal.scaleByPowerOfTen(scale).longValue());
          out.writeByte(scale);
        }
      }
    };
  }

  @Override
  void encode(ByteWriter out, Object value) {
    if (value instanceof UUID uuid) {
      out.writeLong(uuid.getMostSignificantBits());
      out.writeLong(uuid.getLeastSignificantBits());
    } else if (value instanceof BigDecimal decimal) {
      out.writeInt(decimal.scale());
      encode(out, decimal.unscaledValue());
    } else if (value instanceof BigInteger integer) {
      byte[] bytes = integer.toByteArray();
      out.writeCount(bytes.length);
      out.writeElements(bytes, 0, bytes.length, 1);
    } else if (value instanceof AtomicInteger atomic) {
      out.writeInt(atomic.get());
    } else if (value instanceof AtomicLong atomic) {
      out.writeLong(atomic.get());
    } else if (value instanceof AtomicBoolean atomic) {
      out.writeByte(atomic.get() ? 1 : 0);
    } else if (value instanceof OptionalInt optional) {
      out.writeInt(optional.orElse(0));
      out.writeByte(optional.isPresent() ? 1 : 0);
    } else if (value instanceof OptionalLong optional) {
      out.writeLong(optional.orElse(0));
      out.writeByte(optional.isPresent() ? 1 : 0);
    } else if (value instanceof OptionalDouble optional) {
      out.writeLong(Double.doubleToRawLongBits(optional.orElse(0)));
      out.writeByte(optional.isPresent() ? 1 : 0);
    } else {
      long[] words = ((BitSet) value).toLongArray();
      out.writeCount(words.length);
      out.writeElements(words, 0, words.length, Long.BYTES);
    }
  }

  @Override
  Object decode(ByteReader in) {
    return switch (type) {
      case UUID -> new UUID(in.readLong(), in.readLong());
      case SMALL_DECIMAL -> BigDecimal.valueOf(in.readLong(), (byte) in.readByte());
      case BIG_DECIMAL -> {
        int scale = in.readInt();
        yield new BigDecimal(bigInteger(in), scale);
      }
      case BIG_INTEGER -> bigInteger(in);
      case ATOMIC_INTEGER -> new AtomicInteger(in.readInt());
      case ATOMIC_LONG -> new AtomicLong(in.readLong());
      case ATOMIC_BOOLEAN -> new AtomicBoolean(in.readByte() != 0);
      case OPTIONAL_INT -> ifPresent(OptionalInt.of(in.readInt()), in, OptionalInt.empty());
      case OPTIONAL_LONG -> ifPresent(OptionalLong.of(in.readLong()), in, OptionalLong.empty());
      case OPTIONAL_DOUBLE ->
          ifPresent(
              OptionalDouble.of(Double.longBitsToDouble(in.readLong())),
              in,
              OptionalDouble.empty());
      case BIT_SET ->
          BitSet.valueOf((long[]) in.readElements(long.class, in.readCount(), Long.BYTES));
      default -> throw wrongType();
    };
  }

  private static BigInteger bigInteger(ByteReader in) {
    return new BigInteger(in.readBytes(in.readCount()));
  }

  private static Object ifPresent(Object present, ByteReader in, Object empty) {
    return in.readByte() != 0 ? present : empty;
  }
}
