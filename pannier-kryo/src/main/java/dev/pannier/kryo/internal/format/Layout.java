package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.pannier.IncompatibleClassException;
import dev.pannier.kryo.internal.guard.Failures;
import dev.pannier.kryo.internal.guard.GuardedInput;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a class, as a message lists them before the class's first instance.
 *
 * <pre>
 * layout = varint length in bytes, field...
 * field  = name, declaring class or null for the class itself, kind byte,
 *          and for an object, a varint hash of its type arguments or 0
 * </pre>
 */
final class Layout {
  private static final int MAX_LENGTH = 1 << 20;
  private static final int STORED_FIELD_SIZE = 64;

  /** A field as it was when it was written. */
  record Stored(String name, @Nullable String declaredIn, Primitive kind, int typeArguments) {

    static Stored of(Class<?> type, Field field) {
      Class<?> owner = field.getDeclaringClass();
      boolean generic = !(field.getGenericType() instanceof Class);
      return new Stored(
          field.getName(),
          owner == type ? null : owner.getName(),
          field.getType().isPrimitive() ? Primitive.of(field.getType()) : Primitive.NONE,
          generic ? field.getGenericType().getTypeName().hashCode() : 0);
    }

    void skip(FormatKryo kryo, Input input) {
      if (kind == Primitive.NONE) {
        kryo.references.skip(input);
      } else {
        kind.readBoxed(input);
      }
    }
  }

  private Layout() {}

  /** Returns the layout without its length. */
  static byte[] encode(List<Stored> fields) {
    Output output = new Output(128, -1);
    for (Stored field : fields) {
      output.writeString(field.name);
      output.writeString(field.declaredIn);
      output.writeByte(field.kind.code);
      if (field.kind == Primitive.NONE) {
        output.writeVarInt(field.typeArguments, true);
      }
    }
    return output.toBytes();
  }

  static byte[] readBytes(Input input) {
    int length = input.readVarInt(true);
    if (length > MAX_LENGTH) {
      throw Failures.damaged("a list of fields is longer than any class's");
    }
    return input.readBytes(length);
  }

  static List<Stored> parse(FormatKryo kryo, byte[] bytes) {
    Input input = new GuardedInput(bytes, 0, bytes.length, kryo.guard());
    List<Stored> fields = new ArrayList<>();
    while (!input.end()) {
      kryo.guard().chargeAllocation(STORED_FIELD_SIZE);
      String name = LeafSerializer.readText(input);
      String declaredIn = input.readString();
      Primitive kind = Primitive.of(input.readByte());
      fields.add(
          new Stored(name, declaredIn, kind, kind == Primitive.NONE ? input.readVarInt(true) : 0));
    }
    return fields;
  }

  /**
   * Returns for each stored field the index of the field that takes its value, or -1. A field
   * matches one of its name in the same class; failing that, the only one of its name that is left,
   * wherever that is declared; failing that, one that had the name before.
   */
  static int[] match(List<Stored> stored, List<Stored> local, List<Field> fields) {
    int[] targets = new int[stored.size()];
    Arrays.fill(targets, -1);
    Map<String, List<Integer>> unmatched = new HashMap<>();
    for (int i = 0; i < targets.length; i++) {
      unmatched.computeIfAbsent(stored.get(i).name, name -> new ArrayList<>()).add(i);
    }
    List<Integer> moved = new ArrayList<>();
    for (int target = 0; target < local.size(); target++) {
      Stored field = local.get(target);
      List<Integer> namesakes = unmatched.getOrDefault(field.name, List.of());
      Integer source =
          namesakes.stream()
              .filter(i -> Objects.equals(stored.get(i).declaredIn, field.declaredIn))
              .findFirst()
              .orElse(null);
      if (source == null) {
        moved.add(target);
      } else {
        namesakes.remove(source);
        targets[source] = target;
      }
    }
    for (int target : moved) {
      Field field = fields.get(target);
      List<String> names = new ArrayList<>(List.of(field.getName()));
      names.addAll(Members.formerNames(field));
      for (String name : names) {
        List<Integer> namesakes = unmatched.getOrDefault(name, List.of());
        if (namesakes.isEmpty()) {
          continue;
        }
        if (namesakes.size() > 1
            || moved.stream().anyMatch(i -> i != target && local.get(i).name.equals(name))) {
          throw new IncompatibleClassException(
              "The field "
                  + Members.nameOf(field)
                  + " has moved and shares its name with another, so its stored value cannot be"
                  + " told. Read it with the version of the class that wrote it");
        }
        targets[namesakes.remove(0)] = target;
        break;
      }
    }
    return targets;
  }
}
