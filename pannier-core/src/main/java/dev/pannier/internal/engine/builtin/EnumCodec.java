package dev.pannier.internal.engine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pannier.IncompatibleClassException;
import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.engine.graph.ClassCache;
import dev.pannier.internal.engine.graph.DefinedReader;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeTag;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definitions;
import dev.pannier.internal.engine.schema.StoredType;
import dev.pannier.internal.guard.Damage;
import java.lang.reflect.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Enum constants, by name. A message spells out each constant once. */
public final class EnumCodec extends DefinedReader {
  private static final ClassCache<TypeWriter> WRITERS =
      new ClassCache<>() {
        @Override
        protected TypeWriter create(Class<?> type) {
          return new Writer(type);
        }
      };

  /** Open addressing by the hash of a name's bytes, so that a lookup allocates nothing. */
  private final @Nullable Constant[] constants;

  public EnumCodec(Class<?> type, Definition stored) {
    super(stored, type);
    Object[] values = type.getEnumConstants();
    this.constants = new Constant[Integer.highestOneBit(values.length + 1) * 4];
    for (Object value : values) {
      Constant constant = new Constant(stored, ((Enum<?>) value).name(), (Enum<?>) value);
      constants[slotOf(constant.name, 0, constant.name.length)] = constant;
    }
  }

  /** Takes an enum, or the class of a constant that has a body. */
  public static TypeWriter writer(Class<?> type) {
    return WRITERS.get(type.isEnum() ? type : type.getSuperclass());
  }

  @Override
  public Object read(GraphReader in) {
    throw Damage.of("an enum has no constant");
  }

  @Override
  public DefinedReader readConstant(GraphReader in) {
    int length = in.readCount();
    int at = in.take(length);
    Constant constant = constants[slotOf(in.buffer(), at, length)];
    return constant != null
        ? constant
        : renamed(in, Definitions.readName(in.slice(at, length), length));
  }

  @Override
  public DefinedReader constant(GraphReader in, String name) {
    byte[] bytes = name.getBytes(UTF_8);
    Constant constant = constants[slotOf(bytes, 0, bytes.length)];
    return constant != null ? constant : renamed(in, name);
  }

  private DefinedReader renamed(GraphReader in, String storedName) {
    for (Field field : type().getDeclaredFields()) {
      if (field.isEnumConstant()
          && in.call().settings().changes().wasNamed(type(), field, storedName)) {
        return constant(in, field.getName());
      }
    }
    throw new IncompatibleClassException(
        "Enum "
            + type().getName()
            + " has no constant "
            + storedName
            + ". Add it, or if it was renamed, declare its old name with @FormerName or"
            + " renamedConstant(...)");
  }

  private int slotOf(byte[] bytes, int at, int length) {
    long head = headOf(bytes, at, length);
    int hash =
        (int)
            (((head + length + (length == 0 ? 0 : bytes[at + length - 1])) * 0x9E3779B97F4A7C15L)
                >>> 40);
    for (int slot = hash; ; slot++) {
      Constant constant = constants[slot & (constants.length - 1)];
      if (constant == null
          || (constant.head == head
              && constant.name.length == length
              && (length <= Long.BYTES
                  || Arrays.equals(constant.name, 0, length, bytes, at, at + length)))) {
        return slot & (constants.length - 1);
      }
    }
  }

  /** Returns the first eight bytes, which settle most comparisons. */
  private static long headOf(byte[] bytes, int at, int length) {
    return length == 0 ? 0 : Bytes.getSigned(bytes, at, Math.min(length, Long.BYTES));
  }

  private static final class Constant extends DefinedReader {
    private final byte[] name;
    private final long head;
    private final Enum<?> value;

    Constant(Definition stored, String name, Enum<?> value) {
      super(new StoredType.Constant(stored, name), value.getDeclaringClass());
      this.name = name.getBytes(UTF_8);
      this.head = headOf(this.name, 0, this.name.length);
      this.value = value;
    }

    @Override
    public Object read(GraphReader in) {
      return value;
    }
  }

  private static final class Writer extends TypeWriter {
    private final TypeTag tag;
    private final TypeTag[] constants;

    Writer(Class<?> type) {
      this.tag = TypeTag.of(new Definition(Definition.Kind.ENUM, type.getName()));
      Object[] values = type.getEnumConstants();
      this.constants = new TypeTag[values.length];
      for (int i = 0; i < values.length; i++) {
        constants[i] = TypeTag.ofConstant(((Enum<?>) values[i]).name());
      }
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // Only an index in this process; the name is what is stored.
    public void write(GraphWriter out, Object value) {
      out.writeConstant(tag, constants[((Enum<?>) value).ordinal()]);
    }
  }
}
