package dev.pannier.maven;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V1_8;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Makes the copy of a {@link Template} that serves one rewritten class. */
final class TemplateCopier extends ClassVisitor {
  private static final String SUBJECT = Template.PACKAGE + "Subject";
  private static final String CONSTANTS = Template.PACKAGE + "Constants";

  private final Plan plan;
  private final Collection<Accessor> accessors;

  private TemplateCopier(ClassVisitor next, Plan plan, Collection<Accessor> accessors) {
    super(ASM9, next);
    this.plan = plan;
    this.accessors = accessors;
  }

  static byte[] copy(Template template, Plan plan, Collection<Accessor> accessors) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor renamer = new ClassRemapper(writer, new Renamer(plan.type().internalName()));
    new ClassReader(template.bytes())
        .accept(new TemplateCopier(renamer, plan, accessors), ClassReader.SKIP_DEBUG);
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    super.visit(V1_8, access, name, signature, parent, interfaces);
    for (Accessor accessor : accessors) {
      String descriptor = accessor.type(plan).getDescriptor();
      super.visitField(ACC_STATIC | ACC_FINAL, accessor.name(), descriptor, null, null).visitEnd();
    }
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    return new FieldVisitor(ASM9, super.visitField(access, name, descriptor, signature, value)) {
      @Override
      public @Nullable AnnotationVisitor visitTypeAnnotation(
          int target, TypePath path, String annotation, boolean visible) {
        return null; // The project need not have JSpecify.
      }
    };
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    MethodVisitor next = super.visitMethod(access, method, descriptor, signature, exceptions);
    return new MethodVisitor(ASM9, next) {
      @Override
      public @Nullable AnnotationVisitor visitTypeAnnotation(
          int target, TypePath path, String annotation, boolean visible) {
        return null;
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String type, boolean onInterface) {
        if (owner.equals(CONSTANTS)) {
          super.visitLdcInsn(constant(name));
        } else {
          super.visitMethodInsn(opcode, owner, name, type, onInterface);
        }
      }

      @Override
      public void visitInsn(int opcode) {
        if (opcode == RETURN && method.equals("<clinit>")) {
          accessors.forEach(accessor -> initialize(next, accessor));
        }
        super.visitInsn(opcode);
      }
    };
  }

  private Object constant(String name) {
    return switch (name) {
      case "fingerprint" -> plan.layout().fingerprint();
      case "fields" -> plan.layout().keys();
      case "isRecord" -> plan.type().isRecord();
      default -> throw new AssertionError(name);
    };
  }

  private void initialize(MethodVisitor code, Accessor accessor) {
    String serializer = Template.SERIALIZER.internalName();
    String fields = Template.FIELDS.internalName();
    Type type = accessor.type(plan);
    code.visitFieldInsn(GETSTATIC, serializer, "FIELDS", "L" + fields + ";");
    code.visitLdcInsn(accessor.index());
    code.visitMethodInsn(
        INVOKEVIRTUAL,
        fields,
        accessor.factoryMethod(),
        Type.getMethodDescriptor(type, Type.INT_TYPE),
        false);
    code.visitFieldInsn(PUTSTATIC, serializer, accessor.name(), type.getDescriptor());
  }

  private static final class Renamer extends Remapper {
    private final Map<String, String> classes = new HashMap<>();

    Renamer(String subject) {
      super(ASM9);
      classes.put(SUBJECT, subject);
      for (Template template : Template.values()) {
        classes.put(template.internalName(), template.copyFor(subject).getInternalName());
      }
    }

    @Override
    public String map(String internalName) {
      return classes.getOrDefault(internalName, internalName);
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
      return owner.equals(SUBJECT) && !name.equals("getClass") ? Names.METHOD_PREFIX + name : name;
    }
  }
}
