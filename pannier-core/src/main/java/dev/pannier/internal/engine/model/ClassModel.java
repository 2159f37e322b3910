package dev.pannier.internal.engine.model;

import dev.pannier.internal.engine.graph.ClassCache;
import dev.pannier.internal.engine.graph.TypeTag;
import dev.pannier.internal.engine.graph.UnwritableException;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definition.Kind;
import java.io.Externalizable;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the instances of one class are stored and created. It is the same for every serializer. */
public final class ClassModel {
  private static final ClassCache<ClassModel> MODELS =
      new ClassCache<>() {
        @Override
        protected ClassModel create(Class<?> type) {
          return new ClassModel(type);
        }
      };

  private final Class<?> type;
  private final Kind kind;
  private final List<LayerModel> layers;
  private final @Nullable MethodHandle readResolve;
  private final Definition definition;
  private final TypeTag tag;
  private final boolean hasOpenValues;

  private ClassModel(Class<?> type) {
    this.type = type;
    this.kind = kindOf(type);
    this.readResolve = JavaHooks.readResolve(type);
    this.layers = kind == Kind.EXTERNALIZABLE ? List.of() : layersOf(type, kind);
    this.definition = new Definition(kind, type.getName(), storedLayers());
    this.tag = TypeTag.of(definition);
    boolean open = false;
    for (LayerModel layer : layers) {
      for (FieldModel field : layer.fields()) {
        open |= field.isBound() && !field.isFlat();
      }
    }
    this.hasOpenValues = open;
  }

  /** Returns the model of a class that is neither an array, an enum nor built in, or throws. */
  public static ClassModel of(Class<?> type) {
    return MODELS.get(type);
  }

  public Class<?> type() {
    return type;
  }

  public Kind kind() {
    return kind;
  }

  /** Returns the layers in the order of their data. */
  public List<LayerModel> layers() {
    return layers;
  }

  public @Nullable MethodHandle readResolve() {
    return readResolve;
  }

  public Definition definition() {
    return definition;
  }

  public TypeTag tag() {
    return tag;
  }

  /** Returns whether code of the class takes part in writing or reading it. */
  public boolean hasHooks() {
    for (LayerModel layer : layers) {
      if (layer.hasHooks()) {
        return true;
      }
    }
    return readResolve != null;
  }

  /**
   * Returns whether the class declares code that runs when it is read. The JDK's does not count.
   */
  boolean hasOwnReadHooks() {
    for (LayerModel layer : layers) {
      if (layer.readObject() != null && !Access.isJdk(layer.type())) {
        return true;
      }
    }
    return readResolve != null;
  }

  /** Returns whether the class expects other threads to change it. */
  public boolean hasVolatileFields() {
    for (LayerModel layer : layers) {
      for (FieldModel field : layer.fields()) {
        if (field.isVolatile()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether a field that Pannier can reach may hold another object. */
  public boolean hasOpenValues() {
    return hasOpenValues;
  }

  /** Returns whether no field can hold another object. */
  public boolean isFlat() {
    for (LayerModel layer : layers) {
      for (FieldModel field : layer.fields()) {
        if (!field.isFlat()) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns an estimate of an instance's bytes on the heap. */
  public int instanceSize() {
    int size = 16;
    for (Class<?> c = type; c != null; c = c.getSuperclass()) {
      for (Field field : c.getDeclaredFields()) {
        boolean wide = field.getType() == long.class || field.getType() == double.class;
        size += Modifier.isStatic(field.getModifiers()) ? 0 : wide ? 8 : 4;
      }
    }
    return size;
  }

  /** Returns what makes an empty instance, when every field is in the message. */
  public Constructor<?> constructor() {
    Constructor<?> constructor;
    if (kind == Kind.EXTERNALIZABLE) {
      constructor = externalConstructor();
    } else if (Serializable.class.isAssignableFrom(type)) {
      constructor = JavaHooks.serializationConstructor(type);
    } else {
      constructor = hasTransientFields() ? Access.noArgumentConstructor(type) : null;
    }
    return constructor != null ? constructor : JavaHooks.blankConstructor(type);
  }

  /** Returns the constructor that {@code readExternal} can count on, if there is one. */
  public @Nullable Constructor<?> externalConstructor() {
    Constructor<?> constructor = JavaHooks.externalizationConstructor(type);
    return constructor != null ? constructor : Access.noArgumentConstructor(type);
  }

  /**
   * Returns whether the layers of a JDK subclass are stored a second time, after the JDK's own
   * encoding. They then follow this format's rules for sharing and class changes, not Java's.
   */
  public boolean repeatsOwnLayers() {
    for (LayerModel layer : layers) {
      if (!Access.isJdk(layer.type()) && layer.isCustomized()) {
        return false;
      }
    }
    return readResolve == null;
  }

  private List<Definition.Layer> storedLayers() {
    if (kind == Kind.EXTERNALIZABLE) {
      Long uid = Access.isJdk(type) ? null : LayerModel.declaredUid(type);
      return List.of(
          new Definition.Layer(type.getName(), false, false, false, uid, List.of(), List.of()));
    }
    List<Definition.Layer> stored = new ArrayList<>();
    for (LayerModel layer : layers) {
      boolean inStream =
          kind == Kind.JDK_STREAM && (Access.isJdk(layer.type()) || !repeatsOwnLayers());
      stored.add(layer.stored(inStream));
    }
    return List.copyOf(stored);
  }

  private boolean hasTransientFields() {
    for (Class<?> c = type; !Access.isJdk(c); c = c.getSuperclass()) {
      for (Field field : c.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !LayerModel.holdsState(field)) {
          return true;
        }
      }
    }
    return false;
  }

  private static Kind kindOf(Class<?> type) {
    if (type.isHidden()) {
      throw new UnwritableException(
          "A lambda of "
              + type.getNestHost().getName()
              + " is not serializable, or its class is hidden. Cast the lambda to an interface"
              + " that extends Serializable, use a named class, or make the field transient");
    }
    if (type.isRecord() && !Access.isJdk(type)) {
      return Kind.RECORD;
    }
    if (Externalizable.class.isAssignableFrom(type)) {
      return Kind.EXTERNALIZABLE;
    }
    boolean serializable = Serializable.class.isAssignableFrom(type);
    for (Class<?> c = type; c != Object.class; c = c.getSuperclass()) {
      if (!Access.isJdk(c)) {
        continue;
      }
      if (!serializable && (c == type || holdsState(c))) {
        throw closed(type, c);
      }
      // Without that constructor Java cannot read it either, and the state would be left blank.
      if (serializable
          && !Serializable.class.isAssignableFrom(c)
          && holdsState(c)
          && JavaHooks.serializationConstructor(type) == null) {
        throw closed(type, c);
      }
      if (Serializable.class.isAssignableFrom(c)
          && (c.isRecord() || ObjectStreamClass.lookup(c).getFields().length > 0)) {
        return Kind.JDK_STREAM;
      }
    }
    return Kind.OBJECT;
  }

  private static List<LayerModel> layersOf(Class<?> type, Kind kind) {
    boolean serializable = Serializable.class.isAssignableFrom(type);
    List<LayerModel> layers = new ArrayList<>();
    List<LayerModel> optional = new ArrayList<>();
    boolean writesItself = false;
    for (Class<?> c = type; c != Object.class && c != Record.class; c = c.getSuperclass()) {
      if (Serializable.class.isAssignableFrom(c)) {
        LayerModel layer = new LayerModel(c, false, kind == Kind.JDK_STREAM);
        writesItself |= layer.writeObject() != null;
        layers.add(0, layer);
      } else if (!Access.isJdk(c) && (kind == Kind.RECORD || holdsState(c))) {
        if (!serializable || c.getModule().isOpen(c.getPackageName(), Access.class.getModule())) {
          (serializable ? optional : layers).add(0, new LayerModel(c, serializable, false));
        }
      }
    }
    // A writeObject may save the superclass's state itself, and its readObject then expects what
    // the constructor left. So there, those fields are restored last.
    layers.addAll(writesItself ? layers.size() : 0, optional);
    return List.copyOf(layers);
  }

  private static boolean holdsState(Class<?> type) {
    for (Field field : type.getDeclaredFields()) {
      if (LayerModel.holdsState(field)) {
        return true;
      }
    }
    // These keep their state in the JVM, or in fields that reflection does not show.
    return type == ClassLoader.class || type == ThreadLocal.class;
  }

  private static UnwritableException closed(Class<?> type, Class<?> jdkClass) {
    return new UnwritableException(
        "Class "
            + type.getName()
            + " cannot be stored: "
            + (type == jdkClass ? "it" : "its superclass " + jdkClass.getName())
            + " belongs to the JDK, is not Serializable and keeps its state closed. Make the field"
            + " transient, or give the class a codec");
  }
}
