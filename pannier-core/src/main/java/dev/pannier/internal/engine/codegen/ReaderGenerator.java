package dev.pannier.internal.engine.codegen;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.TypeReader;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.FieldModel;
import dev.pannier.internal.engine.model.ReadPlan;
import dev.pannier.internal.engine.model.Slot;
import dev.pannier.internal.engine.schema.Definition;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Generates a {@link FieldsReader}, the mirror of what {@link WriterGenerator} makes. A changed
 * class differs only in its plan. An object's fields go through setters, in small static methods; a
 * record's go into locals, and from there to its constructor.
 */
final class ReaderGenerator {
  private static final MethodType READ = methodType(Object.class, GraphReader.class);
  private static final MethodType RUN = methodType(void.class, GraphReader.class, Object.class);
  private static final MethodType LAYER = RUN.appendParameterTypes(int.class);
  private static final int PRIMITIVES_PER_METHOD = 32;
  private static final int VALUES_PER_METHOD = 8;

  // Locals, after the reader.
  private static final int OBJECT = 2;
  private static final int ID = 3;
  private static final int START = 4;
  private static final int BUFFER = 5;
  private static final int FIRST_COMPONENT = 6;

  private final ReadPlan plan;
  private final HiddenClass generated;
  private final boolean record;
  private final Map<FieldModel, Integer> componentLocals = new HashMap<>();

  ReaderGenerator(ReadPlan plan) {
    this.plan = plan;
    this.generated = new HiddenClass(FieldsReader.class, plan.model().type());
    this.record = plan.model().kind() == Definition.Kind.RECORD;
  }

  FieldsReader generate() {
    if (record) {
      readRecord();
    } else {
      List<List<String>> layers = layerMethods();
      // Only the JDK's stream can make an instance of a class with closed fields.
      if (plan.model().kind() == Definition.Kind.OBJECT) {
        allocate();
        readObject(layers);
      }
    }
    return (FieldsReader) generated.instantiate(plan);
  }

  // Objects

  private List<List<String>> layerMethods() {
    List<List<String>> primitiveRuns = new ArrayList<>();
    List<List<String>> allRuns = new ArrayList<>();
    for (ReadPlan.Layer layer : plan.layers()) {
      List<String> runs = new ArrayList<>();
      boolean present = !layer.stored().inStream();
      for (List<Slot> run :
          Code.runsOf(present ? layer.primitives() : List.<Slot>of(), PRIMITIVES_PER_METHOD)) {
        Code code = generated.newRun(runs, RUN);
        primitives(code, run);
        code.end(RETURN);
      }
      primitiveRuns.add(List.copyOf(runs));
      for (List<Slot> run :
          Code.runsOf(present ? layer.values() : List.<Slot>of(), VALUES_PER_METHOD)) {
        Code code = generated.newRun(runs, RUN);
        values(code, run);
        code.end(RETURN);
      }
      allRuns.add(runs);
    }
    generated.override("readPrimitives", LAYER).dispatch(primitiveRuns, RUN);
    generated.override("readLayer", LAYER).dispatch(allRuns, RUN);
    return allRuns;
  }

  private void allocate() {
    Code code = generated.override("allocate", READ);
    charge(code);
    code.pushConstant(plan.constructor(), Constructor.class);
    code.callStatic(Access.class, "newInstance", Object.class, Constructor.class);
    code.visitVarInsn(ASTORE, OBJECT);
    if (plan.hasSuppliers()) {
      code.pushConstant(plan, ReadPlan.class);
      code.load(OBJECT);
      code.call(ReadPlan.class, "supplyAddedFields", void.class, Object.class);
    }
    code.load(OBJECT);
    code.end(ARETURN);
  }

  private void readObject(List<List<String>> layers) {
    Code code = generated.override("read", READ);
    if (!plan.isFlat()) {
      Label shallow = new Label();
      code.load(1);
      code.call(GraphReader.class, "isDeep", boolean.class);
      code.visitJumpInsn(IFEQ, shallow);
      code.load(0, 1);
      code.call(FieldsReader.class, "readDeep", Object.class, GraphReader.class);
      code.visitInsn(ARETURN);
      code.visitLabel(shallow);
    }
    code.load(0, 1);
    code.call(FieldsReader.class, "allocate", Object.class, GraphReader.class);
    code.visitVarInsn(ASTORE, OBJECT);
    code.load(1, OBJECT);
    takeId(code);
    if (plan.stored().fieldCount() <= Code.INLINE_FIELDS) {
      inlineLayers(code);
    } else {
      for (List<String> runs : layers) {
        code.callEach(runs, RUN);
      }
    }
    if (!plan.isFlat()) {
      callWithId(code, "leave");
    }
    code.load(OBJECT);
    code.end(ARETURN);
  }

  // Records

  private void readRecord() {
    Code code = generated.override("read", READ);
    charge(code);
    if (!plan.isFlat()) {
      code.load(1);
      code.call(GraphReader.class, "nest", void.class);
    }
    code.load(1);
    code.visitInsn(ACONST_NULL);
    takeId(code);
    List<FieldModel> components = plan.components();
    int local = FIRST_COMPONENT;
    for (FieldModel component : components) {
      componentLocals.put(component, local);
      pushDefault(code, component);
      code.visitVarInsn(Type.getType(component.type()).getOpcode(ISTORE), local);
      local += Type.getType(component.type()).getSize();
    }
    inlineLayers(code);
    if (!plan.isFlat()) {
      code.load(1);
      code.visitVarInsn(ILOAD, ID);
      code.push(0);
      code.call(GraphReader.class, "beforeUserCode", void.class, int.class, boolean.class);
    }
    Label failed = construct(code, components);
    finishRecord(code);
    code.visitLabel(failed);
    code.visitVarInsn(ASTORE, OBJECT);
    code.visitLdcInsn("The constructor");
    code.pushConstant(plan.model().type(), Class.class);
    code.load(OBJECT);
    code.callStatic(
        FailurePath.class,
        "thrownBy",
        RuntimeException.class,
        String.class,
        Class.class,
        Throwable.class);
    code.end(ATHROW);
  }

  /** Calls the canonical constructor, and returns the label of the handler for what it throws. */
  private Label construct(Code code, List<FieldModel> components) {
    Label start = new Label();
    Label end = new Label();
    Label failed = new Label();
    MethodHandle constructor = plan.canonicalConstructor();
    code.visitTryCatchBlock(start, end, failed, "java/lang/Throwable");
    code.visitLabel(start);
    code.pushConstant(constructor, MethodHandle.class);
    for (FieldModel component : components) {
      code.visitVarInsn(Type.getType(component.type()).getOpcode(ILOAD), localOf(component));
    }
    code.invoke(constructor);
    code.visitVarInsn(ASTORE, OBJECT);
    code.visitLabel(end);
    return failed;
  }

  private void finishRecord(Code code) {
    code.load(1);
    code.visitVarInsn(ILOAD, ID);
    code.load(OBJECT);
    code.call(GraphReader.class, "built", void.class, int.class, Object.class);
    if (!plan.isFlat()) {
      code.pushConstant(plan, ReadPlan.class);
      code.load(1);
      code.visitVarInsn(ILOAD, ID);
      code.load(OBJECT);
      code.call(
          ReadPlan.class, "checkArguments", void.class, GraphReader.class, int.class, Object.class);
      callWithId(code, "leave");
      code.load(1);
      code.call(GraphReader.class, "unnest", void.class);
    }
    code.load(OBJECT);
    code.visitInsn(ARETURN);
  }

  private void pushDefault(Code code, FieldModel component) {
    MethodHandle supplied = plan.suppliedValue(component);
    if (supplied != null) {
      code.pushConstant(supplied, MethodHandle.class);
      code.invoke(supplied);
      return;
    }
    code.visitInsn(
        switch (Type.getType(component.type()).getSort()) {
          case Type.OBJECT, Type.ARRAY -> ACONST_NULL;
          case Type.LONG -> LCONST_0;
          case Type.FLOAT -> FCONST_0;
          case Type.DOUBLE -> DCONST_0;
          default -> ICONST_0;
        });
  }

  private int localOf(@Nullable FieldModel component) {
    return Objects.requireNonNull(componentLocals.get(component));
  }

  // Fields

  private void inlineLayers(Code code) {
    for (ReadPlan.Layer layer : plan.layers()) {
      primitives(code, layer.primitives());
      values(code, layer.values());
    }
  }

  private void primitives(Code code, List<Slot> slots) {
    if (slots.isEmpty()) {
      return;
    }
    int size = 0;
    for (Slot slot : slots) {
      size += slot.stored().kind().width();
    }
    code.load(code.graph);
    code.push(size);
    code.call(GraphReader.class, "take", int.class, int.class);
    code.visitVarInsn(ISTORE, START);
    code.load(code.graph);
    code.call(GraphReader.class, "buffer", byte[].class);
    code.visitVarInsn(ASTORE, BUFFER);
    int offset = 0;
    for (Slot slot : slots) {
      if (!slot.isSkipped()) {
        primitive(code, slot, offset);
      }
      offset += slot.stored().kind().width();
    }
  }

  private void primitive(Code code, Slot slot, int offset) {
    Class<?> stored = slot.stored().kind().type();
    MethodHandle conversion = slot.primitiveConversion();
    Label end = conversion == null ? new Label() : code.traced(GraphReader.class, slot.step());
    beginStore(code, slot);
    if (conversion != null) {
      code.pushConstant(conversion, MethodHandle.class);
    }
    code.pushPlace(BUFFER, START, offset);
    code.callStatic(Bytes.class, Code.accessor("get", stored), stored, byte[].class, int.class);
    if (conversion != null) {
      code.invoke(conversion);
    }
    endStore(code, slot);
    code.visitLabel(end);
  }

  private void values(Code code, List<Slot> slots) {
    for (Slot slot : slots) {
      Label end = code.traced(GraphReader.class, slot.step());
      if (slot.isSkipped()) {
        code.load(code.graph);
        code.call(GraphReader.class, "skipField", void.class);
      } else if (slot.isIrregular() && !record) {
        code.pushConstant(slot, Slot.class);
        code.load(code.graph, code.holder);
        code.call(Slot.class, "readInto", void.class, GraphReader.class, Object.class);
      } else {
        beginStore(code, slot);
        if (slot.isPlain()) {
          plainValue(code, slot);
        } else {
          changedValue(code, slot);
        }
        endStore(code, slot);
      }
      code.visitLabel(end);
    }
  }

  /** The usual case and the other are told apart here, so that each field has its own profile. */
  private void plainValue(Code code, Slot slot) {
    Label found = new Label();
    boolean text = slot.type() == String.class;
    code.load(code.graph);
    if (text) {
      code.call(GraphReader.class, "readIfShortLatin1", String.class);
    } else {
      code.call(GraphReader.class, "likelyReader", TypeReader.class);
    }
    code.visitInsn(DUP);
    code.visitJumpInsn(IFNONNULL, found);
    code.visitInsn(POP);
    code.load(code.graph);
    if (text) {
      code.call(GraphReader.class, "readValue", Object.class);
      fit(code, slot);
      code.visitTypeInsn(CHECKCAST, "java/lang/String");
      code.visitLabel(found);
    } else {
      code.call(GraphReader.class, "otherReader", TypeReader.class);
      code.visitLabel(found);
      code.load(code.graph);
      code.call(TypeReader.class, "read", Object.class, GraphReader.class);
      fit(code, slot);
    }
  }

  private void fit(Code code, Slot slot) {
    code.pushConstant(slot.type(), Class.class);
    code.pushConstant(slot, Slot.class);
    code.load(code.graph);
    pushHolder(code);
    code.callStatic(
        Slot.class,
        "fit",
        Object.class,
        Object.class,
        Class.class,
        Slot.class,
        GraphReader.class,
        Object.class);
  }

  private void changedValue(Code code, Slot slot) {
    MethodHandle unbox =
        MethodHandles.identity(Object.class).asType(methodType(slot.type(), Object.class).erase());
    code.pushConstant(unbox, MethodHandle.class);
    code.pushConstant(slot, Slot.class);
    code.load(code.graph);
    pushHolder(code);
    code.load(code.graph);
    code.call(GraphReader.class, "readValue", Object.class);
    code.call(Slot.class, "fit", Object.class, GraphReader.class, Object.class, Object.class);
    code.invoke(unbox);
  }

  private void pushHolder(Code code) {
    if (record) {
      code.visitInsn(ACONST_NULL);
    } else {
      code.load(code.holder);
    }
  }

  private void beginStore(Code code, Slot slot) {
    if (!record) {
      code.pushConstant(slot.setter(), MethodHandle.class);
      code.load(code.holder);
    }
  }

  private void endStore(Code code, Slot slot) {
    if (record) {
      code.visitVarInsn(Type.getType(slot.type()).getOpcode(ISTORE), localOf(slot.target()));
    } else {
      code.invoke(slot.setter());
    }
  }

  // Bookkeeping

  private void charge(Code code) {
    code.load(1);
    code.visitLdcInsn((long) plan.model().instanceSize());
    code.call(GraphReader.class, "charge", void.class, long.class);
  }

  /** Expects the reader and the object on the stack. */
  private void takeId(Code code) {
    code.call(GraphReader.class, plan.isFlat() ? "register" : "enter", int.class, Object.class);
    code.visitVarInsn(ISTORE, ID);
  }

  private static void callWithId(Code code, String method) {
    code.load(1);
    code.visitVarInsn(ILOAD, ID);
    code.call(GraphReader.class, method, void.class, int.class);
  }
}
