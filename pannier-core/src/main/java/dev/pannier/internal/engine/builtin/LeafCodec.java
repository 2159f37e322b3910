package dev.pannier.internal.engine.builtin;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.graph.BuiltinReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.guard.Damage;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.InvalidPathException;
import java.time.DateTimeException;
import java.time.zone.ZoneRulesException;

/** A JDK value with no other values inside it. Decoding one needs no class of the application. */
public abstract class LeafCodec extends BuiltinReader {
  static final int TYPICAL_SIZE = 32;

  LeafCodec(Builtin type) {
    super(type);
  }

  abstract void encode(ByteWriter out, Object value);

  abstract Object decode(ByteReader in);

  /** See {@link TypeWriter#contentHash}. */
  int contentHash(Object value) {
    return 0;
  }

  @Override
  public Object read(GraphReader in) {
    in.charge(TYPICAL_SIZE);
    Object value = readValue(in);
    if (type.takesId()) {
      in.register(value);
    }
    return value;
  }

  /** Reads what follows the tag. */
  public final Object readValue(ByteReader in) {
    try {
      return decode(in);
    } catch (ZoneRulesException | UnsupportedCharsetException | InvalidPathException e) {
      throw new IncompatibleClassException(
          "This JVM does not know the stored " + type.className() + "; see the cause", e);
    } catch (DateTimeException | IllegalArgumentException | ArithmeticException e) {
      throw Damage.of("it holds an invalid " + type.className(), e);
    }
  }

  TypeWriter writer() {
    return new TypeWriter(false, type.bit()) {
      @Override
      public void write(GraphWriter out, Object value) {
        if (!type.takesId() || !out.writeReference(value, this)) {
          type.writeTag(out);
          encode(out, value);
        }
      }

      @Override
      public int contentHash(TypeWriters writers, Object value) {
        return LeafCodec.this.contentHash(value);
      }
    };
  }

  final IllegalStateException wrongType() {
    return new IllegalStateException(type + " does not belong to " + getClass());
  }
}
