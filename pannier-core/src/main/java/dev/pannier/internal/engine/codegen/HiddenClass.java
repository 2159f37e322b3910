package dev.pannier.internal.engine.codegen;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;

/**
 * A class under construction, with objects as constants.
 *
 * <p>Constants become static final fields, which is what lets the JIT turn a method handle into a
 * plain field access. The class is hidden, so it is unloaded as soon as its codec is unreachable.
 */
final class HiddenClass {
  /** More would overflow the initializer. The rest are loaded from an array, and are slower. */
  private static final int MAX_FIELDS = 4000;

  private static final String ALL = "constants";
  private static final String ALL_TYPE = "[Ljava/lang/Object;";

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final String name;
  private final Class<?> superclass;
  private final List<Object> constants = new ArrayList<>();
  private final List<Class<?>> constantTypes = new ArrayList<>();
  private int runs;

  /** The user's class appears in the name only for the sake of profiles and stack traces. */
  HiddenClass(Class<?> superclass, Class<?> subject) {
    this.superclass = superclass;
    this.name =
        Type.getInternalName(superclass).concat("$").concat(subject.getName().replace('.', '_'));
    writer.visit(V17, ACC_FINAL, name, null, Type.getInternalName(superclass), null);
  }

  /** Called by the initializer of a generated class. */
  static Object[] constantsOf(MethodHandles.Lookup generated) throws IllegalAccessException {
    return MethodHandles.classData(generated, "_", Object[].class);
  }

  Code override(String method, MethodType type) {
    return new Code(
        this, writer.visitMethod(ACC_PUBLIC, method, type.descriptorString(), null, null), false);
  }

  /** Starts a static method for a run of fields, and adds its name to the list. */
  Code newRun(List<String> names, MethodType type) {
    String method = "fields".concat(Integer.toString(runs++));
    names.add(method);
    return staticMethod(method, type);
  }

  private Code staticMethod(String method, MethodType type) {
    return new Code(
        this, writer.visitMethod(ACC_STATIC, method, type.descriptorString(), null, null), true);
  }

  void callOwn(Code code, String method, MethodType type) {
    code.visitMethodInsn(INVOKESTATIC, name, method, type.descriptorString(), false);
  }

  void pushConstant(Code code, Object constant, Class<?> type) {
    int index = constants.size();
    constants.add(constant);
    constantTypes.add(type);
    if (index < MAX_FIELDS) {
      code.visitFieldInsn(GETSTATIC, name, fieldName(index), type.descriptorString());
    } else {
      pushFromArray(code, index);
    }
  }

  /** Defines the class, and passes {@code argument} on to the constructor of its superclass. */
  Object instantiate(Object argument) {
    addInitializer();
    String constructor = MethodType.methodType(void.class, argument.getClass()).descriptorString();
    Code code =
        new Code(this, writer.visitMethod(ACC_PUBLIC, "<init>", constructor, null, null), false);
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ALOAD, 1);
    code.visitMethodInsn(
        INVOKESPECIAL, Type.getInternalName(superclass), "<init>", constructor, false);
    code.end(RETURN);
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(writer.toByteArray(), constants.toArray(), true)
          .lookupClass()
          .getConstructor(argument.getClass())
          .newInstance(argument);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      if (e.getCause() instanceof Error cause) {
        throw cause;
      }
      throw new LinkageError(name, e);
    }
  }

  private void addInitializer() {
    writer.visitField(ACC_STATIC | ACC_FINAL, ALL, ALL_TYPE, null, null);
    Code code = staticMethod("<clinit>", MethodType.methodType(void.class));
    code.callStatic(MethodHandles.class, "lookup", MethodHandles.Lookup.class);
    code.callStatic(HiddenClass.class, "constantsOf", Object[].class, MethodHandles.Lookup.class);
    code.visitFieldInsn(PUTSTATIC, name, ALL, ALL_TYPE);
    for (int i = 0; i < Math.min(constants.size(), MAX_FIELDS); i++) {
      String type = constantTypes.get(i).descriptorString();
      writer.visitField(ACC_STATIC | ACC_FINAL, fieldName(i), type, null, null);
      pushFromArray(code, i);
      code.visitFieldInsn(PUTSTATIC, name, fieldName(i), type);
    }
    code.end(RETURN);
  }

  private void pushFromArray(Code code, int index) {
    code.visitFieldInsn(GETSTATIC, name, ALL, ALL_TYPE);
    code.push(index);
    code.visitInsn(AALOAD);
    code.visitTypeInsn(CHECKCAST, Type.getInternalName(constantTypes.get(index)));
  }

  private static String fieldName(int index) {
    return "c".concat(Integer.toString(index));
  }
}
