package dev.pannier.maven;

import static dev.pannier.maven.Names.INPUT;
import static dev.pannier.maven.Names.KRYO;
import static dev.pannier.maven.Names.OBJECT;
import static dev.pannier.maven.Names.OUTPUT;
import static dev.pannier.maven.Names.SERIALIZER;
import static dev.pannier.maven.Names.STRING;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Type.BOOLEAN_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import dev.pannier.maven.Layout.Slot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Generates the methods of a rewritten class. They have no branches, and so need no stack map
 * frames: every decision is in a template.
 *
 * <p>Inherited fields are reached through method handles, so a parent needs no rewriting, may be in
 * any jar, and may hide or share field names as it likes.
 */
final class FieldCode {
  private static final int GENERATED = ACC_STATIC | ACC_SYNTHETIC;

  // The arguments of writeFields and readFields.
  private static final int SELF = 0;
  private static final int THE_KRYO = 1;
  private static final int STREAM = 2;

  private final Plan plan;
  private final Map<String, Plan> allPlans;
  private final Type self;
  private final List<Slot> slots;
  private final Set<Accessor> accessors = new LinkedHashSet<>();
  private final Set<Plan> listElements = new LinkedHashSet<>();

  FieldCode(Plan plan, Map<String, Plan> allPlans) {
    this.plan = plan;
    this.allPlans = allPlans;
    this.self = Type.getObjectType(plan.type().internalName());
    this.slots = plan.layout().slots();
  }

  static boolean isGenerated(int access, String methodName) {
    return access == GENERATED && methodName.startsWith(Names.METHOD_PREFIX);
  }

  /** The constants that the code added so far expects in its serializer. */
  Set<Accessor> accessors() {
    return accessors;
  }

  /** The classes whose list serializers the code added so far uses. */
  Set<Plan> listElements() {
    return listElements;
  }

  void addTo(ClassVisitor target) {
    writeFields(begin(target, "writeFields", VOID_TYPE, self, KRYO, OUTPUT));
    readFields(begin(target, "readFields", self, self, KRYO, INPUT));
    construct(begin(target, "construct", self));
    if (plan.additions().kryoSerializable()) {
      interfaceMethod(target, "write", OUTPUT);
      interfaceMethod(target, "read", INPUT);
    }
  }

  private void interfaceMethod(ClassVisitor target, String name, Type stream) {
    GeneratorAdapter code =
        new GeneratorAdapter(ACC_PUBLIC, method(name, VOID_TYPE, KRYO, stream), null, null, target);
    code.visitCode();
    code.loadThis();
    code.loadArgs();
    code.invokeStatic(
        copyOf(Template.SERIALIZER), method(name + "Object", VOID_TYPE, self, KRYO, stream));
    end(code);
  }

  private void construct(GeneratorAdapter code) {
    if (plan.type().hasNoArgumentConstructor()) {
      code.newInstance(self);
      code.dup();
      code.invokeConstructor(self, method("<init>", VOID_TYPE));
    } else {
      code.visitInsn(ACONST_NULL);
    }
    end(code);
  }

  private void writeFields(GeneratorAdapter code) {
    Type strings = copyOf(Template.STRINGS);
    int ownStrings = code.newLocal(BOOLEAN_TYPE);
    if (slots.stream().anyMatch(Slot::isString)) {
      code.loadArg(THE_KRYO);
      code.push(plan.type().isRecord());
      code.invokeStatic(strings, method("haveOwnSerializer", BOOLEAN_TYPE, KRYO, BOOLEAN_TYPE));
      code.storeLocal(ownStrings);
    }
    for (int index = 0; index < slots.size(); index++) {
      Slot slot = slots.get(index);
      if (slot.isObject()) {
        load(code, Accessor.objectField(index));
        code.loadArgs(THE_KRYO, 2);
        get(code, index);
        loadListSerializer(code, slot);
        code.invokeVirtual(
            copyOf(Template.OBJECT_FIELD),
            method("write", VOID_TYPE, KRYO, OUTPUT, OBJECT, SERIALIZER));
      } else if (slot.isString()) {
        code.loadArgs(THE_KRYO, 2);
        get(code, index);
        code.loadLocal(ownStrings);
        code.invokeStatic(strings, method("write", VOID_TYPE, KRYO, OUTPUT, STRING, BOOLEAN_TYPE));
      } else {
        code.loadArg(STREAM);
        get(code, index);
        writePrimitive(code, slot.type());
      }
    }
    end(code);
  }

  private void readFields(GeneratorAdapter code) {
    if (plan.type().isRecord()) {
      code.newInstance(self);
      code.dup();
      for (int index = 0; index < slots.size(); index++) {
        read(code, index);
        castIfObject(code, slots.get(index));
      }
      Type[] components = slots.stream().map(Slot::type).toArray(Type[]::new);
      code.invokeConstructor(self, method("<init>", VOID_TYPE, components));
    } else {
      for (int index = 0; index < slots.size(); index++) {
        readAndSet(code, index);
      }
      code.loadArg(SELF);
    }
    end(code);
  }

  private void get(GeneratorAdapter code, int index) {
    Slot slot = slots.get(index);
    if (slot.level() > 0) {
      load(code, Accessor.getter(index));
      code.loadArg(SELF);
      code.invokeVirtual(Accessor.METHOD_HANDLE, method("invokeExact", erasedType(slot), self));
      return;
    }
    code.loadArg(SELF);
    if (plan.type().isRecord()) {
      // As Kryo does: an accessor may hand out a copy that can be written where the field cannot.
      code.invokeVirtual(self, method(slot.name(), slot.type()));
    } else {
      code.getField(self, slot.name(), slot.type());
    }
  }

  private void readAndSet(GeneratorAdapter code, int index) {
    Slot slot = slots.get(index);
    if (slot.level() > 0 || slot.isFinal()) {
      load(code, Accessor.setter(index));
      code.loadArg(SELF);
      read(code, index);
      code.invokeVirtual(
          Accessor.METHOD_HANDLE, method("invokeExact", VOID_TYPE, self, erasedType(slot)));
    } else {
      code.loadArg(SELF);
      read(code, index);
      castIfObject(code, slot);
      code.putField(self, slot.name(), slot.type());
    }
  }

  private void read(GeneratorAdapter code, int index) {
    Slot slot = slots.get(index);
    if (slot.isObject()) {
      load(code, Accessor.objectField(index));
      code.loadArgs(THE_KRYO, 2);
      loadListSerializer(code, slot);
      code.invokeVirtual(
          copyOf(Template.OBJECT_FIELD), method("read", OBJECT, KRYO, INPUT, SERIALIZER));
    } else if (slot.isString()) {
      code.loadArgs(THE_KRYO, 2);
      code.invokeStatic(copyOf(Template.STRINGS), method("read", STRING, KRYO, INPUT));
    } else {
      code.loadArg(STREAM);
      readPrimitive(code, slot.type());
    }
  }

  private void writePrimitive(GeneratorAdapter code, Type type) {
    if (isVariableLength(type)) {
      code.invokeStatic(
          copyOf(Template.NUMBERS), method("write" + title(type), VOID_TYPE, OUTPUT, type));
    } else {
      Type argument = type.getSort() == Type.SHORT ? INT_TYPE : type;
      code.invokeVirtual(OUTPUT, method("write" + title(type), VOID_TYPE, argument));
    }
  }

  private void readPrimitive(GeneratorAdapter code, Type type) {
    if (isVariableLength(type)) {
      code.invokeStatic(copyOf(Template.NUMBERS), method("read" + title(type), type, INPUT));
    } else {
      code.invokeVirtual(INPUT, method("read" + title(type), type));
    }
  }

  private static boolean isVariableLength(Type type) {
    return type.getSort() == Type.INT || type.getSort() == Type.LONG;
  }

  private static String title(Type primitive) {
    String name = primitive.getClassName();
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  private void loadListSerializer(GeneratorAdapter code, Slot slot) {
    // A generic element needs the type arguments that Kryo's own collection serializer passes on.
    Optional<Plan> element =
        slot.listElement().map(allPlans::get).filter(other -> !other.type().isGeneric());
    if (element.isPresent()) {
      listElements.add(element.get());
      Type lists = Template.LIST_SERIALIZER.copyFor(element.get().type().internalName());
      code.getStatic(lists, "INSTANCE", SERIALIZER);
    } else if (slot.listElement().equals(Optional.of(STRING.getInternalName()))) {
      code.getStatic(copyOf(Template.STRING_LIST_SERIALIZER), "INSTANCE", SERIALIZER);
    } else {
      code.visitInsn(ACONST_NULL);
    }
  }

  private void load(GeneratorAdapter code, Accessor accessor) {
    accessors.add(accessor);
    code.getStatic(copyOf(Template.SERIALIZER), accessor.name(), accessor.type(plan));
  }

  private static void castIfObject(GeneratorAdapter code, Slot slot) {
    if (slot.isObject()) {
      code.checkCast(slot.type());
    }
  }

  private static Type erasedType(Slot slot) {
    return slot.isObject() ? OBJECT : slot.type();
  }

  private Type copyOf(Template template) {
    return template.copyFor(self.getInternalName());
  }

  private static GeneratorAdapter begin(
      ClassVisitor target, String name, Type result, Type... arguments) {
    Method method = method(Names.METHOD_PREFIX + name, result, arguments);
    GeneratorAdapter code = new GeneratorAdapter(GENERATED, method, null, null, target);
    code.visitCode();
    return code;
  }

  private static void end(GeneratorAdapter code) {
    code.returnValue();
    code.endMethod();
  }

  private static Method method(String name, Type result, Type... arguments) {
    return new Method(name, result, arguments);
  }
}
