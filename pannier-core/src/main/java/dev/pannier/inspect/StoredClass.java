package dev.pannier.inspect;

import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.StoredType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a message says about one class.
 *
 * @param name the name that {@link Class#getName()} gave
 * @param kind how its instances are stored
 * @param serialVersionUid the one that the class declared, if any
 * @param fields its stored fields, those of superclasses included
 * @param constants for an enum, the constants that the message uses
 */
public record StoredClass(
    String name,
    Kind kind,
    @Nullable Long serialVersionUid,
    List<Field> fields,
    List<String> constants) {

  /** How the instances of a class are stored. */
  public enum Kind {
    /** By their fields, and whatever a {@code writeObject} adds. */
    OBJECT,
    /** By their components. */
    RECORD,
    /** By name. */
    ENUM,
    /** By their elements. */
    ARRAY,
    /** By {@code writeExternal}. */
    EXTERNALIZABLE,
    /** By a codec of the application. */
    CODEC,
    /** Not at all: there is only one. */
    SINGLETON,
    /** In the JDK's own encoding, since the class or a superclass has closed fields. */
    JDK_STREAM
  }

  /**
   * One stored field.
   *
   * @param declaredBy the name of the class that declares it
   * @param name its name
   * @param type a primitive type, or else {@code Object}: each value carries its own class
   */
  public record Field(String declaredBy, String name, Class<?> type) {}

  /** Creates a description with its own copies of the lists. */
  public StoredClass {
    fields = List.copyOf(fields);
    constants = List.copyOf(constants);
  }

  static List<StoredClass> allOf(List<StoredType> types) {
    IdentityHashMap<Definition, List<String>> constants = new IdentityHashMap<>();
    for (StoredType type : types) {
      if (type instanceof StoredType.Constant constant) {
        constants.computeIfAbsent(constant.type(), key -> new ArrayList<>()).add(constant.name());
      }
    }
    List<StoredClass> classes = new ArrayList<>();
    for (StoredType type : types) {
      if (type instanceof Definition definition) {
        classes.add(of(definition, constants.getOrDefault(definition, List.of())));
      }
    }
    return List.copyOf(classes);
  }

  private static StoredClass of(Definition definition, List<String> constants) {
    Long uid = null;
    List<Field> fields = new ArrayList<>();
    for (Definition.Layer layer : definition.layers()) {
      uid = layer.className().equals(definition.className()) ? layer.uid() : uid;
      for (List<Definition.Field> group : List.of(layer.primitives(), layer.values())) {
        for (Definition.Field field : group) {
          fields.add(new Field(layer.className(), field.name(), field.kind().type()));
        }
      }
    }
    return new StoredClass(
        definition.className(), Kind.valueOf(definition.kind().name()), uid, fields, constants);
  }
}
