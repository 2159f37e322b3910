package dev.pannier.inspect;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Parts;
import dev.pannier.internal.engine.schema.StoredType;
import dev.pannier.internal.engine.schema.Tags;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values directly inside one stored value. */
final class Contents {
  static final Contents NONE = new Contents();

  private static final int VALUE_SIZE = 48;

  final Map<String, StoredValue> fields = new LinkedHashMap<>();

  /** For a map, keys and values in turn. */
  final List<StoredValue> elements;

  /** How many parts were passed, wanted or not. */
  long parts;

  private Contents() {
    elements = List.of();
  }

  Contents(StoredMessage message, StoredType type, ByteReader in, @Nullable String onlyField) {
    Members members = holdsOnlyMembers(type) ? new Members(message) : null;
    elements = members != null ? members : new ArrayList<>();
    List<String> leading = type instanceof Builtin builtin ? builtin.partNames() : List.of();
    Parts cursor = new Parts(type);
    for (Parts.Next next = cursor.next(in); next != Parts.Next.DONE; next = cursor.next(in)) {
      in.charge(members != null ? Members.MEMBER_SIZE : VALUE_SIZE);
      if (next == Parts.Next.PRIMITIVES) {
        for (Definition.Field field : cursor.layer().primitives()) {
          int width = field.kind().width();
          int at = in.take(width);
          String name = nameOf(field, cursor.layer(), type);
          if (onlyField == null || onlyField.equals(name)) {
            Object value = field.kind().get(in.buffer(), at);
            fields.put(name, StoredValue.untagged(message, value, width));
          }
        }
      } else if (next == Parts.Next.BYTES && onlyField == null) {
        int size = (int) cursor.size();
        elements.add(StoredValue.untagged(message, in.readBytes(size), size));
      } else if (next == Parts.Next.BYTES) {
        in.skip(cursor.size());
      } else {
        Definition.Field field = cursor.field();
        String name =
            field != null
                ? nameOf(field, cursor.layer(), type)
                : parts < leading.size() ? leading.get((int) parts) : null;
        if ((in.peekByte() == Tags.ABSENT && field != null)
            || (onlyField != null && !onlyField.equals(name))) {
          message.outline().skipAgain(in);
        } else if (name != null) {
          fields.put(name, StoredValue.at(message, in));
        } else if (members != null) {
          members.addAt(in.keptOffset());
          message.outline().skipAgain(in);
        } else {
          elements.add(StoredValue.at(message, in));
        }
      }
      parts++;
    }
  }

  /** Returns whether the type is a collection, map or array, and so has no bytes of a hook. */
  static boolean holdsOnlyMembers(StoredType type) {
    return type instanceof Builtin builtin
        ? builtin.shape() == Builtin.Shape.SEQUENCE || builtin.shape() == Builtin.Shape.MAP
        : type instanceof Definition definition && definition.kind() == Definition.Kind.ARRAY;
  }

  /** Returns the field's name, qualified if a class further down has a field of that name too. */
  private static String nameOf(Definition.Field field, Definition.Layer own, StoredType type) {
    boolean further = false;
    for (Definition.Layer layer : ((Definition) type).layers()) {
      // Optional layers are superclasses of all the others, wherever they are stored.
      boolean hides = own.optional() == layer.optional() ? further : own.optional();
      if (hides && (declares(layer.primitives(), field) || declares(layer.values(), field))) {
        return own.className() + "#" + field.name();
      }
      further |= layer == own;
    }
    return field.name();
  }

  private static boolean declares(List<Definition.Field> fields, Definition.Field wanted) {
    for (Definition.Field field : fields) {
      if (field.name().equals(wanted.name())) {
        return true;
      }
    }
    return false;
  }
}
