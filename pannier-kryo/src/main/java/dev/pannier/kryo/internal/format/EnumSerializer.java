package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.IncompatibleClassException;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** An enum constant, by name. */
final class EnumSerializer extends FormatSerializer {
  private static final Pattern CONSTANT_NAME =
      Pattern.compile("\\p{javaJavaIdentifierStart}[\\p{L}\\p{N}_$]{0,200}");

  private final Class<?> type;
  private final Map<String, Object> byName = new HashMap<>();

  EnumSerializer(Class<?> type) {
    super(Encoding.ENUM);
    this.type = type;
    for (Object constant : type.getEnumConstants()) {
      byName.put(((Enum<?>) constant).name(), constant);
    }
    for (Field field : type.getDeclaredFields()) {
      if (field.isEnumConstant()) {
        for (String former : Members.formerNames(field)) {
          byName.putIfAbsent(former, byName.get(field.getName()));
        }
      }
    }
  }

  @Override
  public void write(Kryo kryo, Output output, Object value) {
    output.writeString(((Enum<?>) value).name());
  }

  @Override
  public Object read(Kryo owner, Input input, Class<?> declared) {
    FormatKryo kryo = (FormatKryo) owner;
    String name = LeafSerializer.readText(input);
    Object constant = byName.get(name);
    if (constant != null) {
      return constant;
    }
    // Damage could have put any text here, which must not reach a log.
    String shown = CONSTANT_NAME.matcher(name).matches() ? name : "of the stored name";
    return kryo.references.lose(
        new IncompatibleClassException(
            "Enum "
                + type.getName()
                + " has no constant "
                + shown
                + ". If it was renamed, declare its old name with @FormerName"));
  }
}
