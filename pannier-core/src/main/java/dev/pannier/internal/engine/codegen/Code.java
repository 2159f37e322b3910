package dev.pannier.internal.engine.codegen;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The body of a generated method, with the steps that writers and readers share. */
final class Code extends MethodVisitor {
  /** A class with at most this many fields needs no methods for runs: one call less per object. */
  static final int INLINE_FIELDS = 16;

  private record Handler(Label label, Class<?> graphType, String step) {}

  /** The local of the writer or reader. */
  final int graph;

  /** The local of the object whose fields are moved. */
  final int holder;

  private final HiddenClass owner;
  private final List<Handler> handlers = new ArrayList<>();

  Code(HiddenClass owner, MethodVisitor visitor, boolean isStatic) {
    super(ASM9, visitor);
    this.graph = isStatic ? 0 : 1;
    this.holder = graph + 1;
    this.owner = owner;
    visitCode();
  }

  /** Returns the name of the method of {@code Bytes} for a primitive type, such as getInt. */
  static String accessor(String verb, Class<?> primitive) {
    String type = primitive.getName();
    return verb.concat(String.valueOf(Character.toUpperCase(type.charAt(0))))
        .concat(type.substring(1));
  }

  /** Splits a list into runs that are each small enough for the JIT to compile well. */
  static <T> List<List<T>> runsOf(List<T> items, int size) {
    List<List<T>> runs = new ArrayList<>();
    for (int i = 0; i < items.size(); i += size) {
      runs.add(items.subList(i, Math.min(items.size(), i + size)));
    }
    return runs;
  }

  void load(int... locals) {
    for (int local : locals) {
      visitVarInsn(ALOAD, local);
    }
  }

  void push(int value) {
    if (value == (byte) value) {
      visitIntInsn(BIPUSH, value);
    } else {
      visitLdcInsn(value);
    }
  }

  /** Pushes a buffer and an offset in it. */
  void pushPlace(int bufferLocal, int startLocal, int offset) {
    load(bufferLocal);
    visitVarInsn(ILOAD, startLocal);
    push(offset);
    visitInsn(IADD);
  }

  <T> void pushConstant(T constant, Class<? super T> type) {
    owner.pushConstant(this, constant, type);
  }

  /** Calls a handle that was pushed before its arguments. */
  void invoke(MethodHandle handle) {
    visitMethodInsn(
        INVOKEVIRTUAL,
        Type.getInternalName(MethodHandle.class),
        "invokeExact",
        handle.type().descriptorString(),
        false);
  }

  void call(Class<?> type, String method, Class<?> result, Class<?>... parameters) {
    call(INVOKEVIRTUAL, type, method, methodType(result, parameters));
  }

  void callStatic(Class<?> type, String method, Class<?> result, Class<?>... parameters) {
    call(INVOKESTATIC, type, method, methodType(result, parameters));
  }

  private void call(int opcode, Class<?> type, String method, MethodType signature) {
    visitMethodInsn(
        opcode, Type.getInternalName(type), method, signature.descriptorString(), false);
  }

  /**
   * Starts code whose failure adds {@code step} to the path, through the {@code trace} method of
   * the writer or reader. Returns the label to visit at its end.
   */
  Label traced(Class<?> graphType, String step) {
    Label start = new Label();
    Label end = new Label();
    Handler handler = new Handler(new Label(), graphType, step);
    handlers.add(handler);
    visitTryCatchBlock(start, end, handler.label, Type.getInternalName(RuntimeException.class));
    visitLabel(start);
    return end;
  }

  /** Calls, with the two locals after {@code this}, the methods that the third one selects. */
  void dispatch(List<List<String>> methodsByCase, MethodType type) {
    Label none = new Label();
    Label[] cases = new Label[methodsByCase.size()];
    for (int i = 0; i < cases.length; i++) {
      cases[i] = new Label();
    }
    if (cases.length > 0) {
      visitVarInsn(ILOAD, 3);
      visitTableSwitchInsn(0, cases.length - 1, none, cases);
    }
    for (int i = 0; i < cases.length; i++) {
      visitLabel(cases[i]);
      callEach(methodsByCase.get(i), type);
      visitInsn(RETURN);
    }
    visitLabel(none);
    end(RETURN);
  }

  /** Calls static methods of the generated class, each with the two locals after {@code this}. */
  void callEach(List<String> methods, MethodType type) {
    for (String method : methods) {
      load(1, 2);
      owner.callOwn(this, method, type);
    }
  }

  void end(int lastOpcode) {
    visitInsn(lastOpcode);
    for (Handler handler : handlers) {
      visitLabel(handler.label);
      load(graph);
      visitInsn(SWAP);
      visitLdcInsn(handler.step);
      call(
          handler.graphType, "trace", RuntimeException.class, RuntimeException.class, String.class);
      visitInsn(ATHROW);
    }
    visitMaxs(0, 0);
    visitEnd();
  }
}
