package dev.pannier.maven.template;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.BooleanSerializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.DateSerializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.DoubleSerializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.EnumSerializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.IntSerializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.LongSerializer;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** A common field type that is one number, and so can skip Kryo's work for each object. */
@SuppressWarnings({"JavaUtilDate", "EnumOrdinal"}) // Kryo writes both in just this way.
final class Scalar {
  private final Class<?> type;
  private final Class<?> stockSerializer;

  /** Fetched on first use, since it initializes the enum. */
  private volatile @Nullable Object constants;

  private Scalar(Class<?> type, Class<?> stockSerializer) {
    this.type = type;
    this.stockSerializer = stockSerializer;
  }

  static @Nullable Scalar of(Class<?> type) {
    if (type.isEnum()) {
      return new Scalar(type, EnumSerializer.class);
    } else if (type == Date.class) {
      return new Scalar(type, DateSerializer.class);
    } else if (type == Integer.class) {
      return new Scalar(type, IntSerializer.class);
    } else if (type == Long.class) {
      return new Scalar(type, LongSerializer.class);
    } else if (type == Double.class) {
      return new Scalar(type, DoubleSerializer.class);
    }
    return type == Boolean.class ? new Scalar(type, BooleanSerializer.class) : null;
  }

  /** Whether this Kryo would write the number and do nothing else. */
  boolean isPlainFor(Kryo kryo) {
    return kryo.getSerializer(type).getClass() == stockSerializer
        && !(kryo.getReferences() && kryo.getReferenceResolver().useReferences(type));
  }

  void write(Output output, Object value) {
    if (value instanceof Enum<?> constant) {
      output.writeVarInt(constant.ordinal(), true);
    } else if (value instanceof Date date) {
      output.writeLong(date.getTime());
    } else if (value instanceof Integer number) {
      Numbers.writeInt(output, number);
    } else if (value instanceof Long number) {
      Numbers.writeLong(output, number);
    } else if (value instanceof Double number) {
      output.writeDouble(number);
    } else {
      output.writeBoolean((Boolean) value);
    }
  }

  Object read(Input input) {
    if (stockSerializer == EnumSerializer.class) {
      return constant(input.readVarInt(true));
    } else if (type == Date.class) {
      return new Date(input.readLong());
    } else if (type == Integer.class) {
      return Numbers.readInt(input);
    } else if (type == Long.class) {
      return Numbers.readLong(input);
    } else if (type == Double.class) {
      return input.readDouble();
    }
    return input.readBoolean();
  }

  private Object constant(int ordinal) {
    Object[] all = (Object[]) constants;
    if (all == null) {
      all = type.getEnumConstants();
      constants = all;
    }
    if (ordinal < 0 || ordinal >= all.length) {
      throw Fields.damaged();
    }
    return all[ordinal];
  }
}
