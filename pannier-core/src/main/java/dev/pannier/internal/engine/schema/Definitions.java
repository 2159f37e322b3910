package dev.pannier.internal.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pannier.LimitExceededException;
import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.schema.Definition.Field;
import dev.pannier.internal.engine.schema.Definition.Kind;
import dev.pannier.internal.engine.schema.Definition.Layer;
import dev.pannier.internal.guard.Damage;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Definitions to and from bytes.
 *
 * <pre>
 * definition = DEFINE count(length of the rest) kind name layer*
 * layer      = flags [count(chars shared with the name) name(the rest)] [uid] count(fields) field*
 * field      = (kind &lt;&lt; 4 | length of the name) [count, if that is 0] UTF-8 [16 bits, if generic]
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // The order of both enums is part of the format.
public final class Definitions {
  /** Far above what a class file can declare in practice, and a bound on what a reader parses. */
  public static final int MAX_LENGTH = 1 << 20;

  private static final int SUPERCLASS = 1;
  private static final int FRAMED = 2;
  private static final int OPTIONAL = 4;
  private static final int IN_STREAM = 8;
  private static final int SMALL_UID = 16;
  private static final int LARGE_UID = 32;

  private static final int MAX_LAYERS = 200;
  private static final int MAX_FIELDS = 10_000;
  private static final int FIELD_SIZE = 96;

  private Definitions() {}

  /** Returns the definition as it stands in a message, tag and length included. */
  public static byte[] encode(Definition definition) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    body.write(definition.kind().ordinal());
    writeName(body, definition.className());
    for (Layer layer : definition.layers()) {
      writeLayer(body, layer, definition.className());
    }
    if (definition.fieldCount() > MAX_FIELDS
        || definition.layers().size() > MAX_LAYERS
        || body.size() > MAX_LENGTH) {
      throw new LimitExceededException(
          "Class " + definition.className() + " has too many fields or superclasses. Split it");
    }
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    whole.write(Tags.DEFINE);
    writeCount(whole, body.size());
    whole.writeBytes(body.toByteArray());
    return whole.toByteArray();
  }

  /** Returns a name as it stands in a message: its length and its UTF-8. */
  public static byte[] encodeName(String name) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    writeName(bytes, name);
    return bytes.toByteArray();
  }

  /** Reads the length that follows the tag. */
  public static int readLength(ByteReader in) {
    int length = in.readCount();
    if (length > MAX_LENGTH) {
      throw malformed();
    }
    return length;
  }

  /** Parses the {@code length} bytes at {@code at} in the buffer of {@code message}. */
  public static Definition parse(ByteReader message, int at, int length) {
    ByteReader in = message.slice(at, length);
    int kind = in.readByte();
    if (kind >= Kind.values().length) {
      throw malformed();
    }
    String className = readName(in, in.readCount());
    List<Layer> layers = new ArrayList<>();
    int fields = 0;
    while (in.keptOffset() < at + length) {
      Layer layer = readLayer(in, className, MAX_FIELDS - fields);
      fields += layer.primitives().size() + layer.values().size();
      message.charge(2L * layer.className().length());
      layers.add(layer);
      if (layers.size() > MAX_LAYERS) {
        throw malformed();
      }
    }
    message.charge(2L * length + (1L + layers.size() + fields) * FIELD_SIZE);
    Definition definition = new Definition(Kind.values()[kind], className, List.copyOf(layers));
    for (Layer layer : layers) {
      if (definition.kind() == Kind.JDK_STREAM
          ? layer.optional() || (layer.framed() && !layer.inStream())
          : layer.inStream()) {
        throw malformed();
      }
    }
    return definition;
  }

  private static void writeLayer(ByteArrayOutputStream out, Layer layer, String className) {
    boolean superclass = !layer.className().equals(className);
    Long uid = layer.uid();
    int uidBytes = uid == null ? 0 : uid == (byte) (long) uid ? 1 : 8;
    out.write(
        (superclass ? SUPERCLASS : 0)
            | (layer.framed() ? FRAMED : 0)
            | (layer.optional() ? OPTIONAL : 0)
            | (layer.inStream() ? IN_STREAM : 0)
            | (uidBytes == 1 ? SMALL_UID : uidBytes == 8 ? LARGE_UID : 0));
    if (superclass) {
      int shared = sharedAsciiPrefix(layer.className(), className);
      writeCount(out, shared);
      writeName(out, layer.className().substring(shared));
    }
    if (uid != null) {
      writeLittleEndian(out, uid, uidBytes);
    }
    writeCount(out, layer.primitives().size() + layer.values().size());
    for (Field field : layer.primitives()) {
      writeField(out, field);
    }
    for (Field field : layer.values()) {
      writeField(out, field);
    }
  }

  private static Layer readLayer(ByteReader in, String className, int maxFields) {
    int flags = in.readByte();
    if (flags >= LARGE_UID + SMALL_UID) {
      throw malformed();
    }
    String layerName = className;
    if ((flags & SUPERCLASS) != 0) {
      int shared = in.readCount();
      if (shared > className.length()) {
        throw malformed();
      }
      layerName = className.substring(0, shared).concat(readName(in, in.readCount()));
    }
    Long uid = null;
    if ((flags & (SMALL_UID | LARGE_UID)) != 0) {
      uid = (flags & SMALL_UID) != 0 ? (byte) in.readByte() : in.readLong();
    }
    int count = in.readCount();
    if (count > maxFields) {
      throw malformed();
    }
    List<Field> primitives = new ArrayList<>();
    List<Field> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Field field = readField(in);
      if (field.kind().isPrimitive() && !values.isEmpty()) {
        throw malformed();
      }
      (field.kind().isPrimitive() ? primitives : values).add(field);
    }
    return new Layer(
        layerName,
        (flags & FRAMED) != 0,
        (flags & OPTIONAL) != 0,
        (flags & IN_STREAM) != 0,
        uid,
        List.copyOf(primitives),
        List.copyOf(values));
  }

  private static void writeField(ByteArrayOutputStream out, Field field) {
    byte[] name = field.name().getBytes(UTF_8);
    boolean shortName = name.length > 0 && name.length < 16;
    out.write(field.kind().ordinal() << 4 | (shortName ? name.length : 0));
    if (!shortName) {
      writeCount(out, name.length);
    }
    out.writeBytes(name);
    if (field.kind() == FieldKind.GENERIC_VALUE) {
      writeLittleEndian(out, field.typeArguments(), 2);
    }
  }

  private static Field readField(ByteReader in) {
    int head = in.readByte();
    FieldKind[] kinds = FieldKind.values();
    if (head >> 4 >= kinds.length) {
      throw malformed();
    }
    FieldKind kind = kinds[head >> 4];
    String name = readName(in, (head & 15) != 0 ? head & 15 : in.readCount());
    return new Field(name, kind, kind == FieldKind.GENERIC_VALUE ? in.readShort() & 0xFFFF : 0);
  }

  /** Reads a name that is safe to quote in an error. */
  public static String readName(ByteReader in, int length) {
    if (length > 0xFFFF) {
      throw malformed();
    }
    int at = in.take(length);
    String name = new String(in.buffer(), at, length, UTF_8);
    for (int i = 0; i < name.length(); i++) {
      if (Character.isISOControl(name.charAt(i)) || name.charAt(i) == '\uFFFD') {
        throw malformed();
      }
    }
    return name;
  }

  private static int sharedAsciiPrefix(String a, String b) {
    int shared = 0;
    while (shared < Math.min(a.length(), b.length())
        && a.charAt(shared) == b.charAt(shared)
        && a.charAt(shared) < 0x80) {
      shared++;
    }
    return shared;
  }

  private static void writeName(ByteArrayOutputStream out, String name) {
    byte[] bytes = name.getBytes(UTF_8);
    writeCount(out, bytes.length);
    out.writeBytes(bytes);
  }

  private static void writeCount(ByteArrayOutputStream out, int count) {
    for (; count >= 0x80; count >>>= 7) {
      out.write(count | 0x80);
    }
    out.write(count);
  }

  private static void writeLittleEndian(ByteArrayOutputStream out, long value, int bytes) {
    for (int i = 0; i < bytes; i++) {
      out.write((int) (value >> (8 * i)));
    }
  }

  public static RuntimeException malformed() {
    return Damage.of("a class definition is malformed");
  }
}
