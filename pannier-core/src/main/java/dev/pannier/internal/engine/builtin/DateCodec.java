package dev.pannier.internal.engine.builtin;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.schema.Builtin;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Date;

/** {@link Date} and its subclasses. */
class DateCodec extends LeafCodec {
  DateCodec(Builtin type) {
    super(type);
  }

  @Override
  void encode(ByteWriter out, Object value) {
    out.writeLong(((Date) value).getTime());
  }

  @Override
  int contentHash(Object value) {
    return value.hashCode();
  }

  @Override
  Object decode(ByteReader in) {
    return new Date(in.readLong());
  }

  /** The plain date is common enough for code that is its alone, and so can be inlined. */
  static final class Plain extends DateCodec {
    private static final int TAG = Builtin.DATE.tag();
    private static final long BIT = Builtin.DATE.bit();

    Plain() {
      super(Builtin.DATE);
    }

    @Override
    public Object read(GraphReader in) {
      in.charge(TYPICAL_SIZE);
      Object date = decode(in);
      in.register(date);
      return date;
    }

    @Override
    TypeWriter writer() {
      return new TypeWriter(false, BIT) {
        @Override
        public void write(GraphWriter out, Object value) {
          if (!out.writeReference(value, this)) {
            out.writeLong(TAG, ((Date) value).getTime());
          }
        }

        @Override
        public int contentHash(TypeWriters writers, Object value) {
          return ((Date) value).hashCode();
        }
      };
    }
  }

  /** A class of its own, so that only an application with these values needs {@code java.sql}. */
  static final class Sql extends DateCodec {
    Sql(Builtin type) {
      super(type);
    }

    @Override
    void encode(ByteWriter out, Object value) {
      super.encode(out, value);
      if (value instanceof Timestamp timestamp) {
        out.writeInt(timestamp.getNanos());
      }
    }

    @Override
    Object decode(ByteReader in) {
      long millis = in.readLong();
      if (type != Builtin.SQL_TIMESTAMP) {
        return type == Builtin.SQL_DATE ? new java.sql.Date(millis) : new Time(millis);
      }
      Timestamp timestamp = new Timestamp(millis);
      timestamp.setNanos(in.readInt());
      return timestamp;
    }
  }
}
