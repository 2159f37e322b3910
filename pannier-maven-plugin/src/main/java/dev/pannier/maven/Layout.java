package dev.pannier.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/** The fields of a class in the order written, and the fingerprint that stands for them. */
record Layout(List<Slot> slots, int fingerprint) {
  /**
   * Part of every fingerprint. Raise it whenever generated code or a template changes the bytes.
   */
  private static final int FORMAT = 1;

  private static final Pattern CLASS_NAME = Pattern.compile("L([^;<]+)");
  private static final Pattern LIST =
      Pattern.compile("Ljava/util/(?:List|ArrayList|Collection)<\\+?L([^;<]+);>;");

  static Layout of(CompiledClass type, ClassPath classPath) {
    List<Slot> slots = new ArrayList<>();
    List<CompiledClass> lineage = classPath.lineage(type);
    for (int level = 0; level < lineage.size(); level++) {
      for (FieldNode field : lineage.get(level).instanceFields()) {
        if ((field.access & ACC_TRANSIENT) == 0) {
          slots.add(new Slot(level, field));
        }
      }
    }
    if (type.isRecord()) {
      List<String> components =
          Stream.ofNullable(type.node().recordComponents)
              .flatMap(List::stream)
              .map(c -> c.name)
              .toList();
      slots.sort(Comparator.comparing(slot -> components.indexOf(slot.name())));
    } else {
      // Objects keep FieldSerializer's order, by name, and come last. So a hashCode that runs
      // inside a cycle sees every field that it saw before.
      slots.sort(Comparator.comparing(Slot::isObject).thenComparing(Slot::name));
    }
    return new Layout(slots, fingerprint(type, slots, classPath));
  }

  private static int fingerprint(CompiledClass type, List<Slot> slots, ClassPath classPath) {
    StringBuilder text = new StringBuilder(FORMAT + " " + type.name() + " " + type.isRecord());
    // Supertypes bind the type variables of inherited fields.
    classPath.lineage(type).forEach(level -> text.append(parentWithArguments(level)));
    for (Slot slot : slots) {
      text.append(' ').append(slot.key()).append(slot.signature());
      // Kryo writes an enum as its position, which would change its meaning silently.
      CLASS_NAME
          .matcher(slot.signature())
          .results()
          .flatMap(name -> classPath.find(name.group(1)).stream())
          .flatMap(mentioned -> mentioned.node().fields.stream())
          .filter(field -> (field.access & ACC_ENUM) != 0)
          .forEach(constant -> text.append(' ').append(constant.name));
    }
    CRC32C checksum = new CRC32C();
    checksum.update(text.toString().getBytes(UTF_8));
    return (int) checksum.getValue();
  }

  private static String parentWithArguments(CompiledClass type) {
    String signature = Objects.requireNonNullElse(type.node().signature, "");
    int start = signature.indexOf("L" + type.node().superName + "<");
    if (start < 0) {
      return "";
    }
    int end = signature.indexOf('<', start) + 1;
    for (int open = 1; open > 0; end++) {
      open += signature.charAt(end) == '<' ? 1 : signature.charAt(end) == '>' ? -1 : 0;
    }
    return signature.substring(start, end);
  }

  /** The form in which the generated code checks the fields at run time. */
  String keys() {
    return slots.stream().map(slot -> slot.key() + ";").collect(joining());
  }

  /**
   * One field.
   *
   * @param level how many parents up it is declared
   */
  record Slot(int level, FieldNode field) {
    String name() {
      return field.name;
    }

    Type type() {
      return Type.getType(field.desc);
    }

    boolean isFinal() {
      return (field.access & ACC_FINAL) != 0;
    }

    boolean isString() {
      return type().equals(Names.STRING);
    }

    /** Whether it is neither primitive nor a string. */
    boolean isObject() {
      return type().getSort() >= Type.ARRAY && !isString();
    }

    /** The internal name of the element class, if this is a list of a class without arguments. */
    Optional<String> listElement() {
      Matcher list = LIST.matcher(signature());
      return list.matches() ? Optional.of(list.group(1)) : Optional.empty();
    }

    private String signature() {
      return Objects.requireNonNullElse(field.signature, field.desc);
    }

    /** Leaves out the package, which a shading tool may change. */
    private String key() {
      String typeName = type().getClassName();
      return level + "/" + name() + "/" + typeName.substring(typeName.lastIndexOf('.') + 1);
    }
  }
}
