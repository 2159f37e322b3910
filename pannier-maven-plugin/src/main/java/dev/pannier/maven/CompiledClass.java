package dev.pannier.maven;

import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** A class as its compiler left it: whatever an earlier run added has been taken out again. */
final class CompiledClass {
  private final byte[] bytes;
  private final ClassNode node;
  private final Additions earlierAdditions;

  /**
   * @param origin names the file in an error
   */
  CompiledClass(byte[] stored, String origin) {
    try {
      ClassNode asStored = outline(stored);
      this.earlierAdditions = Additions.recordedIn(asStored);
      this.bytes = earlierAdditions.any() ? earlierAdditions.removeFrom(stored) : stored;
      this.node = earlierAdditions.any() ? outline(bytes) : asStored;
    } catch (RuntimeException e) {
      throw new RewriteException(
          "Cannot read "
              + origin
              + ": it is damaged, or from a newer Java than this plugin knows ("
              + e
              + ").",
          e);
    }
  }

  private static ClassNode outline(byte[] bytes) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, ClassReader.SKIP_CODE);
    return node;
  }

  byte[] bytes() {
    return bytes;
  }

  /** The class without the code of its methods. */
  ClassNode node() {
    return node;
  }

  Additions earlierAdditions() {
    return earlierAdditions;
  }

  String internalName() {
    return node.name;
  }

  String name() {
    return node.name.replace('/', '.');
  }

  boolean is(int accessFlag) {
    return (node.access & accessFlag) != 0;
  }

  boolean isRecord() {
    return "java/lang/Record".equals(node.superName);
  }

  boolean isGeneric() {
    return node.signature != null && node.signature.startsWith("<");
  }

  /** Whether it is an anonymous, local or member class that is not static. */
  boolean isInner() {
    return node.innerClasses.stream()
        .anyMatch(inner -> inner.name.equals(node.name) && (inner.access & ACC_STATIC) == 0);
  }

  List<FieldNode> instanceFields() {
    return node.fields.stream().filter(field -> (field.access & ACC_STATIC) == 0).toList();
  }

  Optional<FieldNode> field(String name) {
    return node.fields.stream().filter(field -> field.name.equals(name)).findFirst();
  }

  boolean hasNoArgumentConstructor() {
    return node.methods.stream().anyMatch(m -> m.name.equals("<init>") && m.desc.equals("()V"));
  }

  boolean hasDefaultSerializer() {
    return annotations(node.visibleAnnotations).contains(Names.DEFAULT_SERIALIZER);
  }

  /** Its methods with a signature from {@code KryoSerializable}, whether or not it is one. */
  List<MethodNode> kryoMethods() {
    return node.methods.stream()
        .filter(m -> (m.access & ACC_BRIDGE) == 0 && Names.isKryoSerializableMethod(m.name, m.desc))
        .toList();
  }

  static List<String> annotations(@Nullable List<AnnotationNode> nodes) {
    return nodes == null ? List.of() : nodes.stream().map(node -> node.desc).toList();
  }
}
