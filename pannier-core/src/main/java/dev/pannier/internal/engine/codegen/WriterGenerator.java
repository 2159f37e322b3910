package dev.pannier.internal.engine.codegen;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.pannier.internal.Primitives;
import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeTag;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.TypeWriters;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.FieldModel;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.schema.Definition;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Generates a {@link FieldsWriter}. For a class with an int, a string and another object, it is:
 *
 * <pre>{@code
 * if (out.writeReference(object, this)) return;
 * out.writeType(TAG);
 * if (out.isDeep()) { writeDeep(out, object); return; }
 * out.enter();
 * int at = out.reserve(4);
 * Bytes.putInt(out.buffer(), at, object.count);
 * out.writeString(object.name);
 * if (object.other == null) out.writeNull(); else out.writerFor(object.other).write(out, object.other);
 * out.leave();
 * }</pre>
 *
 * The last call is made here, not in a shared method, so that each field has a type profile of its
 * own and the JIT can inline the writer that it usually meets.
 */
final class WriterGenerator {
  private static final MethodType RUN = methodType(void.class, GraphWriter.class, Object.class);
  private static final MethodType LAYER = RUN.appendParameterTypes(int.class);
  private static final int PRIMITIVES_PER_METHOD = 32;
  private static final int VALUES_PER_METHOD = 8;

  // Locals, after the writer and the object.
  private static final int START = 3;
  private static final int BUFFER = 4;
  private static final int VALUE = 5;

  private final ClassModel model;
  private final HiddenClass generated;

  WriterGenerator(ClassModel model) {
    this.model = model;
    this.generated = new HiddenClass(FieldsWriter.class, model.type());
  }

  FieldsWriter generate() {
    List<List<String>> primitiveRuns = new ArrayList<>();
    List<List<String>> allRuns = new ArrayList<>();
    for (int i = 0; i < model.layers().size(); i++) {
      LayerModel layer = model.layers().get(i);
      Definition.Layer stored = model.definition().layers().get(i);
      List<String> runs = new ArrayList<>();
      boolean writable = layer.isFullyBound() && !stored.inStream();
      List<FieldModel> fields = writable ? layer.fields() : List.of();
      int primitives = writable ? stored.primitives().size() : 0;
      for (List<FieldModel> run :
          Code.runsOf(fields.subList(0, primitives), PRIMITIVES_PER_METHOD)) {
        Code code = generated.newRun(runs, RUN);
        primitives(code, run);
        code.end(RETURN);
      }
      primitiveRuns.add(List.copyOf(runs));
      for (List<FieldModel> run :
          Code.runsOf(fields.subList(primitives, fields.size()), VALUES_PER_METHOD)) {
        Code code = generated.newRun(runs, RUN);
        values(code, run, layer.isOptional());
        code.end(RETURN);
      }
      allRuns.add(runs);
    }
    generated.override("writePrimitives", LAYER).dispatch(primitiveRuns, RUN);
    generated.override("writeLayer", LAYER).dispatch(allRuns, RUN);
    write(allRuns);
    contentHash();
    return (FieldsWriter) generated.instantiate(model);
  }

  private void write(List<List<String>> layers) {
    Code code = generated.override("write", RUN);
    Label isNew = new Label();
    if (model.hasVolatileFields()) {
      callOut(code, "expectChanges");
    }
    findOrAdd(code);
    code.visitJumpInsn(IFEQ, isNew);
    code.visitInsn(RETURN);
    code.visitLabel(isNew);
    writeType(code);
    boolean record = model.kind() == Definition.Kind.RECORD;
    if (!model.isFlat() && record) {
      callOut(code, "nest", "enterLate");
    } else if (!model.isFlat()) {
      Label shallow = new Label();
      code.load(1);
      code.call(GraphWriter.class, "isDeep", boolean.class);
      code.visitJumpInsn(IFEQ, shallow);
      code.load(0, 1, 2);
      code.call(FieldsWriter.class, "writeDeep", void.class, GraphWriter.class, Object.class);
      code.visitInsn(RETURN);
      code.visitLabel(shallow);
      callOut(code, "enter");
    }
    if (model.definition().fieldCount() <= Code.INLINE_FIELDS
        && !model.hasHooks()
        && model.kind() != Definition.Kind.JDK_STREAM) {
      inlineLayers(code);
    } else {
      for (List<String> runs : layers) {
        code.callEach(runs, RUN);
      }
    }
    if (!model.isFlat() && record) {
      callOut(code, "leaveLate", "unnest");
    } else if (!model.isFlat()) {
      callOut(code, "leave");
    }
    code.end(RETURN);
  }

  private void findOrAdd(Code code) {
    Label hashed = new Label();
    Label end = new Label();
    code.load(1, 2, 1);
    code.call(GraphWriter.class, "isHashed", boolean.class);
    code.visitJumpInsn(IFNE, hashed);
    code.visitLdcInsn(model.tag().bit());
    code.call(GraphWriter.class, "writeScannedReference", boolean.class, Object.class, long.class);
    code.visitJumpInsn(GOTO, end);
    code.visitLabel(hashed);
    pushContentHash(code);
    code.call(GraphWriter.class, "writeHashedReference", boolean.class, Object.class, int.class);
    code.visitLabel(end);
  }

  private void writeType(Code code) {
    Label end = new Label();
    code.load(1);
    code.pushConstant(model.tag(), TypeTag.class);
    code.call(GraphWriter.class, "writeLikelyType", boolean.class, TypeTag.class);
    code.visitJumpInsn(IFNE, end);
    code.load(1);
    code.pushConstant(model.tag(), TypeTag.class);
    code.call(GraphWriter.class, "writeOtherType", void.class, TypeTag.class);
    code.visitLabel(end);
  }

  private static void pushContentHash(Code code) {
    Label unwanted = new Label();
    Label end = new Label();
    code.load(1, 0);
    code.call(GraphWriter.class, "wantsContent", boolean.class, TypeWriter.class);
    code.visitJumpInsn(IFEQ, unwanted);
    code.load(0, 1);
    code.call(GraphWriter.class, "writers", TypeWriters.class);
    code.load(2);
    code.call(TypeWriter.class, "contentHash", int.class, TypeWriters.class, Object.class);
    code.visitJumpInsn(GOTO, end);
    code.visitLabel(unwanted);
    code.push(0);
    code.visitLabel(end);
  }

  private void contentHash() {
    List<FieldModel> hashed = ContentHash.fieldsOf(model);
    if (hashed.isEmpty()) {
      return;
    }
    Code code =
        generated.override("contentHash", methodType(int.class, TypeWriters.class, Object.class));
    code.push((int) model.tag().serial());
    for (FieldModel field : hashed) {
      code.push(0x01000193);
      code.visitInsn(IMUL);
      get(code, field);
      if (field.type().isPrimitive()) {
        code.callStatic(Primitives.boxed(field.type()), "hashCode", int.class, field.type());
      } else {
        code.visitTypeInsn(CHECKCAST, Type.getInternalName(field.type()));
        code.callStatic(ContentHash.class, "of", int.class, field.type());
      }
      code.visitInsn(IADD);
    }
    code.end(IRETURN);
  }

  private static void callOut(Code code, String... methods) {
    for (String method : methods) {
      code.load(1);
      code.call(GraphWriter.class, method, void.class);
    }
  }

  private void inlineLayers(Code code) {
    for (int i = 0; i < model.layers().size(); i++) {
      LayerModel layer = model.layers().get(i);
      int primitives = model.definition().layers().get(i).primitives().size();
      primitives(code, layer.fields().subList(0, primitives));
      values(code, layer.fields().subList(primitives, layer.fields().size()), layer.isOptional());
    }
  }

  private static void primitives(Code code, List<FieldModel> fields) {
    if (fields.isEmpty()) {
      return;
    }
    int size = 0;
    for (FieldModel field : fields) {
      size += field.stored().kind().width();
    }
    code.load(code.graph);
    code.push(size);
    code.call(GraphWriter.class, "reserve", int.class, int.class);
    code.visitVarInsn(ISTORE, START);
    code.load(code.graph);
    code.call(GraphWriter.class, "buffer", byte[].class);
    code.visitVarInsn(ASTORE, BUFFER);
    int offset = 0;
    for (FieldModel field : fields) {
      code.pushPlace(BUFFER, START, offset);
      get(code, field);
      String put = Code.accessor("put", field.type());
      code.callStatic(Bytes.class, put, void.class, byte[].class, int.class, field.type());
      offset += field.stored().kind().width();
    }
  }

  private static void values(Code code, List<FieldModel> fields, boolean optional) {
    for (FieldModel field : fields) {
      Label end = code.traced(GraphWriter.class, ".".concat(field.name()));
      if (field.type() == String.class) {
        string(code, field, end);
      } else if (optional) {
        code.load(code.graph);
        get(code, field);
        code.call(GraphWriter.class, "writeOptional", void.class, Object.class);
      } else {
        anyValue(code, field, end);
      }
      code.visitLabel(end);
    }
  }

  private static void string(Code code, FieldModel field, Label end) {
    get(code, field);
    code.visitTypeInsn(CHECKCAST, "java/lang/String");
    code.visitVarInsn(ASTORE, VALUE);
    code.load(code.graph, VALUE);
    code.call(GraphWriter.class, "writeIfShortLatin1", boolean.class, String.class);
    code.visitJumpInsn(IFNE, end);
    code.load(code.graph, VALUE);
    code.call(GraphWriter.class, "writeOtherString", void.class, String.class);
  }

  private static void anyValue(Code code, FieldModel field, Label end) {
    Label present = new Label();
    get(code, field);
    code.visitVarInsn(ASTORE, VALUE);
    code.load(VALUE);
    code.visitJumpInsn(IFNONNULL, present);
    code.load(code.graph);
    code.call(GraphWriter.class, "writeNull", void.class);
    code.visitJumpInsn(GOTO, end);
    code.visitLabel(present);
    code.load(code.graph, VALUE);
    code.call(GraphWriter.class, "writerFor", TypeWriter.class, Object.class);
    code.load(code.graph, VALUE);
    code.call(TypeWriter.class, "write", void.class, GraphWriter.class, Object.class);
  }

  private static void get(Code code, FieldModel field) {
    code.pushConstant(field.getter(), MethodHandle.class);
    code.load(code.holder);
    code.invoke(field.getter());
    if (!field.type().isPrimitive()) {
      profileNull(code);
    }
  }

  /**
   * Changes nothing but what the JIT believes. All getters share one profile, from which it may bet
   * that a value is never null, even past an {@code ifnull}; each field that proves it wrong costs
   * a new compilation. A comparison goes by the field's own profile.
   */
  private static void profileNull(Code code) {
    Label present = new Label();
    code.visitInsn(DUP);
    code.visitInsn(ACONST_NULL);
    code.visitJumpInsn(IF_ACMPNE, present);
    code.visitInsn(POP);
    code.visitInsn(ACONST_NULL);
    code.visitLabel(present);
  }
}
