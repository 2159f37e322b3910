package dev.pannier.maven;

import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ASM9;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.SerialVersionUIDAdder;

/** Makes the {@link Additions} to a class. */
final class ClassRewriter extends ClassVisitor {
  private static final int ADDED_FIELD = ACC_PRIVATE | ACC_STATIC | ACC_FINAL | ACC_SYNTHETIC;

  private final Plan plan;
  private final FieldCode code;

  private ClassRewriter(ClassVisitor next, Plan plan, FieldCode code) {
    super(ASM9, next);
    this.plan = plan;
    this.code = code;
  }

  static byte[] rewrite(Plan plan, FieldCode code) {
    ClassReader reader = new ClassReader(plan.type().bytes());
    // Keeping the constant pool keeps valid the attributes that ASM does not know.
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    ClassVisitor visitor = new ClassRewriter(writer, plan, code);
    if (plan.additions().serialVersionUid()) {
      visitor = new UidPinner(visitor);
    }
    reader.accept(plan.hasKryoMethods() ? visitor : new BridgeRemover(visitor), 0);
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      String parent,
      String[] interfaces) {
    if (plan.additions().kryoSerializable()) {
      interfaces = Arrays.copyOf(interfaces, interfaces.length + 1);
      interfaces[interfaces.length - 1] = Names.KRYO_SERIALIZABLE;
      signature = signature == null ? null : signature + "L" + Names.KRYO_SERIALIZABLE + ";";
    }
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public void visitEnd() {
    Type serializer = Template.SERIALIZER.copyFor(plan.type().internalName());
    AnnotationVisitor annotation = cv.visitAnnotation(Names.DEFAULT_SERIALIZER, true);
    annotation.visit("value", serializer);
    annotation.visit("serializerFactory", serializer);
    annotation.visitEnd();
    cv.visitField(ADDED_FIELD, Names.MARKER_FIELD, "I", null, plan.additions().markerValue())
        .visitEnd();
    code.addTo(cv);
    super.visitEnd();
  }

  /** Declares the serialVersionUID that Java computed before methods were added. */
  private static final class UidPinner extends SerialVersionUIDAdder {
    UidPinner(ClassVisitor next) {
      super(ASM9, next);
    }

    @Override
    protected void addSVUID(long uid) {
      cv.visitField(ADDED_FIELD, Names.SERIAL_VERSION_UID, "J", null, uid).visitEnd();
    }
  }

  /**
   * Compiled against a rewritten parent that is not public, a public class gets bridges to the
   * parent's {@code write} and {@code read}. A clean build would not have them.
   */
  private static final class BridgeRemover extends ClassVisitor {
    BridgeRemover(ClassVisitor next) {
      super(ASM9, next);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return (access & ACC_BRIDGE) != 0 && Names.isKryoSerializableMethod(name, descriptor)
          ? null
          : super.visitMethod(access, name, descriptor, signature, exceptions);
    }
  }
}
