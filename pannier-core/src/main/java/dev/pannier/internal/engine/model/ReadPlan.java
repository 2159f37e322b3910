package dev.pannier.internal.engine.model;

import static java.lang.invoke.MethodType.methodType;

import dev.pannier.IncompatibleClassException;
import dev.pannier.SerializationException;
import dev.pannier.internal.ClassChanges;
import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.Pending;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definition.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How to read one stored definition into today's class. */
public final class ReadPlan {

  /**
   * One stored layer.
   *
   * @param local today's class for it, if the hierarchy still has one
   */
  public record Layer(
      Definition.Layer stored,
      @Nullable LayerModel local,
      List<Slot> primitives,
      List<Slot> values) {}

  private final ClassModel model;
  private final Definition stored;
  private final List<Layer> layers = new ArrayList<>();
  private final List<String> skippedFields = new ArrayList<>();
  private final List<FieldModel> addedFields;
  private final Map<FieldModel, Supplier<?>> suppliers = new LinkedHashMap<>();

  public ReadPlan(ClassModel model, Definition stored, ClassChanges changes) {
    this.model = model;
    this.stored = stored;
    FieldMatcher matcher = new FieldMatcher(model, stored, changes);
    for (Definition.Layer layer : stored.layers()) {
      LayerModel local = matcher.localLayer(layer);
      if (local != null) {
        checkUid(local.type(), local.uid(), layer.uid(), changes);
      }
      layers.add(
          new Layer(
              layer,
              local,
              slots(layer, layer.primitives(), matcher),
              slots(layer, layer.values(), matcher)));
    }
    checkJdkLayers();
    addLayersForHooks();
    this.addedFields = matcher.unmatched();
    for (FieldModel field : addedFields) {
      Supplier<?> supplier = changes.whenMissing(model.type(), field.name());
      if (supplier == ClassChanges.REQUIRED) {
        throw new IncompatibleClassException(
            "Field " + nameOf(field) + " is required, but the message was written without it");
      } else if (supplier != null) {
        suppliers.put(field, supplier);
      }
    }
  }

  /** Checks the definition of an {@code Externalizable} class, which has no fields to match. */
  public static void checkUid(ClassModel model, Definition stored, ClassChanges changes) {
    for (Definition.Layer layer : stored.layers()) {
      checkUid(model.type(), model.definition().layers().get(0).uid(), layer.uid(), changes);
    }
  }

  public ClassModel model() {
    return model;
  }

  public Definition stored() {
    return stored;
  }

  public List<Layer> layers() {
    return layers;
  }

  public List<String> skippedFields() {
    return List.copyOf(skippedFields);
  }

  /** Returns whether no stored field can hold another object. */
  public boolean isFlat() {
    for (Layer layer : layers) {
      for (Slot slot : layer.values) {
        FieldModel target = slot.target();
        if (target != null && !target.isFlat()) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns what makes an empty instance: the class's own constructor, for added fields' sake. */
  public Constructor<?> constructor() {
    Constructor<?> initializing = initializingConstructor();
    return initializing != null ? initializing : model.constructor();
  }

  public boolean hasSuppliers() {
    return !suppliers.isEmpty();
  }

  /** Sets the added fields for which the builder has a value. */
  public void supplyAddedFields(Object object) {
    for (FieldModel field : suppliers.keySet()) {
      set(object, field, supply(field));
    }
  }

  /** For an object that the JDK's stream made: takes the added fields from a new instance. */
  public void initializeAddedFields(Object object) {
    Constructor<?> initializing = initializingConstructor();
    if (initializing != null) {
      Object template = Access.newInstance(initializing);
      for (FieldModel field : addedFields) {
        set(object, field, Access.get(field.field(), template));
      }
    }
    supplyAddedFields(object);
  }

  /**
   * Refuses an added field whose initial value leads back to the instance that it was made for:
   * {@link #initializeAddedFields} would leave it pointing at a stranger.
   */
  public void checkInitializersStandAlone(BiPredicate<Object, Object> reaches) {
    Constructor<?> initializing = initializingConstructor();
    Object template = initializing == null ? null : Access.newInstance(initializing);
    for (FieldModel field : addedFields) {
      Object value =
          template == null || field.isFlat() || suppliers.containsKey(field)
              ? null
              : field.valueIn(template);
      if (value != null && template != null && reaches.test(value, template)) {
        throw new IncompatibleClassException(
            "Field "
                + nameOf(field)
                + " was added, and its initial value may refer to its own object, which the JDK's code makes with no constructor. Set it in a readObject, or supply it with whenFieldMissing(...)");
      }
    }
  }

  // Records

  /** Returns the components in the order of the canonical constructor. */
  public List<FieldModel> components() {
    List<FieldModel> components = new ArrayList<>();
    for (RecordComponent component : model.type().getRecordComponents()) {
      for (FieldModel field : model.layers().get(0).fields()) {
        if (field.name().equals(component.getName())) {
          components.add(field);
        }
      }
    }
    return components;
  }

  public MethodHandle canonicalConstructor() {
    List<Class<?>> types = new ArrayList<>();
    for (FieldModel component : components()) {
      types.add(component.type());
    }
    try {
      return Access.constructor(
          model.type().getDeclaredConstructor(types.toArray(new Class<?>[0])));
    } catch (NoSuchMethodException e) {
      throw new SerializationException(model.type() + " has no canonical constructor", e);
    }
  }

  /** Returns a handle that yields the builder's value for an added component, or null. */
  public @Nullable MethodHandle suppliedValue(FieldModel component) {
    if (!suppliers.containsKey(component)) {
      return null;
    }
    MethodHandle supply = Access.bind(this, "supply", methodType(Object.class, FieldModel.class));
    return MethodHandles.insertArguments(supply, 0, component)
        .asType(methodType(component.type()).erase());
  }

  /** Refuses a record whose constructor copied a collection that was still filling. */
  public void checkArguments(GraphReader in, int id, Object record) {
    for (Object collection : in.openArguments(id)) {
      boolean kept = false;
      for (FieldModel component : model.layers().get(0).fields()) {
        kept |= Access.get(component.field(), record) == collection;
      }
      if (!kept) {
        throw Pending.refusal();
      }
    }
  }

  @Nullable Object supply(FieldModel field) {
    Object value;
    try {
      value = suppliers.getOrDefault(field, () -> null).get();
    } catch (RuntimeException e) {
      throw FailurePath.thrownBy("The supplier for field " + field.name(), model.type(), e);
    }
    Object fitted = value == null ? null : Conversions.convert(value, field.type());
    if (fitted == null && (value != null || field.type().isPrimitive())) {
      throw new SerializationException(
          "The supplier for field " + nameOf(field) + " must return a " + field.type().getName());
    }
    return fitted;
  }

  private @Nullable Constructor<?> initializingConstructor() {
    return addedFields.isEmpty() || model.hasOwnReadHooks() || model.kind() == Kind.RECORD
        ? null
        : Access.noArgumentConstructor(model.type());
  }

  private static void set(Object object, FieldModel field, @Nullable Object value) {
    try {
      Access.open(field.field()).set(object, value);
    } catch (IllegalAccessException e) {
      throw new SerializationException("The JVM denies access to " + field.field(), e);
    }
  }

  /** What one JDK class wrote for itself, such as a set's members, no other can take over. */
  private void checkJdkLayers() {
    if (Access.isJdk(model.type())) {
      return;
    }
    List<LayerModel> withoutData = new ArrayList<>(model.layers());
    for (Layer layer : layers) {
      withoutData.remove(layer.local);
      if (layer.local == null
          && layer.stored.framed()
          && layer.stored.className().startsWith("java.")) {
        throw changedSuperclass("no longer extends " + layer.stored.className());
      }
    }
    for (LayerModel layer : withoutData) {
      if (Access.isJdk(layer.type()) && layer.writeObject() != null) {
        throw changedSuperclass("was stored before it extended " + layer.type().getName());
      }
    }
  }

  /**
   * A {@code readObject} may be all that checks a value. As in Java, it is only left out for a
   * superclass that the message says nothing of. Any other gets an empty layer, after the stored
   * ones.
   */
  private void addLayersForHooks() {
    for (LayerModel hooked : model.layers()) {
      boolean runs = hooked.readObject() == null;
      boolean getsValues = false;
      for (Layer layer : layers) {
        runs |= layer.local == hooked;
        for (List<Slot> slots : List.of(layer.primitives, layer.values)) {
          for (Slot slot : slots) {
            getsValues |= slot.target() != null && hooked.fields().contains(slot.target());
          }
        }
      }
      if (!runs && (getsValues || hooked.type() == model.type())) {
        Definition.Layer empty =
            new Definition.Layer(
                hooked.type().getName(), false, false, false, null, List.of(), List.of());
        layers.add(new Layer(empty, hooked, List.of(), List.of()));
      }
    }
  }

  private IncompatibleClassException changedSuperclass(String change) {
    return new IncompatibleClassException(
        "Class "
            + model.type().getName()
            + " "
            + change
            + ", whose state only that class can restore. Change it back, or use a new class");
  }

  private List<Slot> slots(
      Definition.Layer layer, List<Definition.Field> fields, FieldMatcher matcher) {
    List<Slot> slots = new ArrayList<>();
    for (Definition.Field field : fields) {
      FieldModel target = matcher.target(field);
      LayerModel local = matcher.localLayer(layer);
      // The JDK's own classes may drop a field between releases, and no user could retire it.
      if (target == null && (local == null || !Access.isJdk(local.type()))) {
        skippedFields.add(field.name());
      }
      slots.add(new Slot(model, field, target, layer.optional()));
    }
    return List.copyOf(slots);
  }

  private String nameOf(FieldModel field) {
    return model.type().getName() + "." + field.name();
  }

  private static void checkUid(
      Class<?> type, @Nullable Long local, @Nullable Long stored, ClassChanges changes) {
    if (local != null
        && stored != null
        && !local.equals(stored)
        && !changes.acceptsAnySerialVersionUid(type)) {
      throw new IncompatibleClassException(
          "Class "
              + type.getName()
              + " has serialVersionUID "
              + local
              + ", but was stored with "
              + stored
              + ". To read it anyway, add .ignoreSerialVersionUid("
              + type.getSimpleName()
              + ".class) to the builder");
    }
  }
}
