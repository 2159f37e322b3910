package dev.pannier.conformance.versions;

import static org.objectweb.asm.Opcodes.*;

import dev.pannier.FormerName;
import dev.pannier.conformance.versions.Version.Member;
import dev.pannier.conformance.versions.Version.Style;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Generates the classes of one version. Only the writer's has {@code shop.Gone}. */
final class VersionLoader extends ClassLoader {
  private static final String BASE = "shop/Base";
  private static final String OBJECT = "java/lang/Object";

  private final Version version;
  private final boolean hasGone;

  VersionLoader(Version version, boolean hasGone) {
    super(VersionLoader.class.getClassLoader());
    this.version = version;
    this.hasGone = hasGone;
  }

  /** Returns what an initializer gives a field of this type, or null if it has none. */
  static Object initialValue(Class<?> type) {
    if (type == int.class) {
      return 42;
    }
    return type == String.class || type == Object.class ? "initial" : null;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String internal = name.replace('.', '/');
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    if (name.equals(version.className()) && version.style() == Style.RECORD) {
      recordClass(type, internal);
    } else if (name.equals(version.className())) {
      plainClass(type, internal, BASE, members(false));
    } else if (internal.equals(BASE)) {
      plainClass(type, internal, OBJECT, members(true));
    } else if (name.equals("shop.Gone") && hasGone) {
      plainClass(
          type, internal, OBJECT, List.of(new Member("content", Object.class, false, false)));
    } else {
      throw new ClassNotFoundException(name);
    }
    byte[] bytes = type.toByteArray();
    return defineClass(name, bytes, 0, bytes.length);
  }

  private List<Member> members(boolean inherited) {
    return version.members().stream().filter(member -> member.inherited() == inherited).toList();
  }

  private void declare(ClassWriter type, String name, String parent, List<Member> members) {
    boolean record = parent.equals("java/lang/Record");
    String[] interfaces =
        version.style() == Style.BARE ? null : new String[] {"java/io/Serializable"};
    type.visit(
        V17, ACC_PUBLIC | (record ? ACC_FINAL | ACC_RECORD : 0), name, null, parent, interfaces);
    type.visitField(ACC_STATIC | ACC_FINAL, "serialVersionUID", "J", null, 1L);
    for (Member member : members) {
      String descriptor = member.type().descriptorString();
      if (record) {
        type.visitRecordComponent(member.name(), descriptor, null);
      }
      FieldVisitor field =
          type.visitField(ACC_PRIVATE | ACC_FINAL, member.name(), descriptor, null, null);
      if (member.renamed()) {
        AnnotationVisitor annotation =
            field.visitAnnotation(FormerName.class.descriptorString(), true);
        AnnotationVisitor names = annotation.visitArray("value");
        names.visit(null, member.id());
        names.visitEnd();
        annotation.visitEnd();
      }
    }
  }

  private void recordClass(ClassWriter type, String name) {
    declare(type, name, "java/lang/Record", version.members());
    Type[] parameters =
        version.members().stream().map(member -> Type.getType(member.type())).toArray(Type[]::new);
    MethodVisitor code =
        method(type, ACC_PUBLIC, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, parameters));
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, "java/lang/Record", "<init>", "()V", false);
    for (int i = 0, local = 1; i < parameters.length; local += parameters[i++].getSize()) {
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(parameters[i].getOpcode(ILOAD), local);
      code.visitFieldInsn(
          PUTFIELD, name, version.members().get(i).name(), parameters[i].getDescriptor());
    }
    end(code);
  }

  private void plainClass(ClassWriter type, String name, String parent, List<Member> members) {
    declare(type, name, parent, members);
    boolean initializes = version.style() == Style.INITIALIZED || version.style() == Style.HOOKED;
    // An unused parameter keeps it from being a no-argument constructor.
    boolean takesNothing = initializes || name.equals(BASE);
    MethodVisitor code =
        method(type, ACC_PUBLIC, "<init>", takesNothing ? "()V" : "(Ljava/lang/Void;)V");
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
    for (Member member : members) {
      Object initial = initialValue(member.type());
      if (initializes && initial != null) {
        code.visitVarInsn(ALOAD, 0);
        code.visitLdcInsn(initial);
        code.visitFieldInsn(PUTFIELD, name, member.name(), member.type().descriptorString());
      }
    }
    end(code);
    if (version.style() == Style.HOOKED) {
      hooks(type);
    }
  }

  private static void hooks(ClassWriter type) {
    String out = Type.getInternalName(ObjectOutputStream.class);
    MethodVisitor write = method(type, ACC_PRIVATE, "writeObject", "(L" + out + ";)V");
    write.visitVarInsn(ALOAD, 1);
    write.visitMethodInsn(INVOKEVIRTUAL, out, "defaultWriteObject", "()V", false);
    write.visitVarInsn(ALOAD, 1);
    write.visitLdcInsn("appended");
    write.visitMethodInsn(INVOKEVIRTUAL, out, "writeUTF", "(Ljava/lang/String;)V", false);
    write.visitVarInsn(ALOAD, 1);
    write.visitInsn(ICONST_1);
    write.visitIntInsn(NEWARRAY, T_INT);
    write.visitMethodInsn(INVOKEVIRTUAL, out, "writeObject", "(Ljava/lang/Object;)V", false);
    end(write);

    String in = Type.getInternalName(ObjectInputStream.class);
    MethodVisitor read = method(type, ACC_PRIVATE, "readObject", "(L" + in + ";)V");
    read.visitVarInsn(ALOAD, 1);
    read.visitMethodInsn(INVOKEVIRTUAL, in, "defaultReadObject", "()V", false);
    end(read);
  }

  private static MethodVisitor method(
      ClassWriter type, int access, String name, String descriptor) {
    MethodVisitor code = type.visitMethod(access, name, descriptor, null, null);
    code.visitCode();
    return code;
  }

  private static void end(MethodVisitor code) {
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
    code.visitEnd();
  }
}
