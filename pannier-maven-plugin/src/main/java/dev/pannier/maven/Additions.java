package dev.pannier.maven;

import static org.objectweb.asm.Opcodes.ASM9;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.ClassNode;

/**
 * What the plugin added to a class, as the value of its marker field records it. Every run starts
 * by undoing the last, so the result never depends on which classes were recompiled in between.
 */
record Additions(boolean any, boolean kryoSerializable, boolean serialVersionUid) {
  private static final int KRYO_SERIALIZABLE = 1;
  private static final int SERIAL_VERSION_UID = 2;

  static Additions recordedIn(ClassNode node) {
    return node.fields.stream()
        .filter(field -> field.name.equals(Names.MARKER_FIELD))
        .map(field -> (Integer) field.value)
        .map(
            bits ->
                new Additions(
                    true, (bits & KRYO_SERIALIZABLE) != 0, (bits & SERIAL_VERSION_UID) != 0))
        .findFirst()
        .orElse(new Additions(false, false, false));
  }

  int markerValue() {
    return (kryoSerializable ? KRYO_SERIALIZABLE : 0) | (serialVersionUid ? SERIAL_VERSION_UID : 0);
  }

  byte[] removeFrom(byte[] rewritten) {
    ClassReader reader = new ClassReader(rewritten);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Remover(writer), 0);
    return writer.toByteArray();
  }

  private final class Remover extends ClassVisitor {
    Remover(ClassVisitor next) {
      super(ASM9, next);
    }

    @Override
    public void visit(
        int version,
        int access,
        String name,
        @Nullable String signature,
        String parent,
        String[] interfaces) {
      if (kryoSerializable) {
        interfaces =
            Arrays.stream(interfaces)
                .filter(type -> !type.equals(Names.KRYO_SERIALIZABLE))
                .toArray(String[]::new);
        signature =
            signature == null ? null : signature.replace("L" + Names.KRYO_SERIALIZABLE + ";", "");
      }
      super.visit(version, access, name, signature, parent, interfaces);
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
      return descriptor.equals(Names.DEFAULT_SERIALIZER)
          ? null
          : super.visitAnnotation(descriptor, visible);
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access, String name, String descriptor, String signature, Object value) {
      boolean added =
          name.equals(Names.MARKER_FIELD)
              || (serialVersionUid && name.equals(Names.SERIAL_VERSION_UID));
      return added ? null : super.visitField(access, name, descriptor, signature, value);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      boolean added =
          FieldCode.isGenerated(access, name)
              || (kryoSerializable && Names.isKryoSerializableMethod(name, descriptor));
      return added ? null : super.visitMethod(access, name, descriptor, signature, exceptions);
    }
  }
}
