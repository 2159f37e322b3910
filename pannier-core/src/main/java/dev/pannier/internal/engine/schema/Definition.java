package dev.pannier.internal.engine.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a message says about one class: its name, how its values are laid out, and its fields.
 *
 * @param layers the classes of the hierarchy that hold data, in the order of that data
 */
public record Definition(Kind kind, String className, List<Layer> layers) implements StoredType {

  /** A constant's position is its number on the wire. */
  public enum Kind {
    /** The layers, one after another. */
    OBJECT,
    /** One layer, for the canonical constructor. */
    RECORD,
    /** No values of its own; see {@link StoredType.Constant}. */
    ENUM,
    /** A count, and that many values. */
    ARRAY,
    /** A frame from {@code writeExternal}. */
    EXTERNALIZABLE,
    /** A frame from a user's codec. */
    CODEC,
    /** Nothing: the class has one instance. */
    SINGLETON,
    /** A frame with the JDK's own encoding and the objects inside it, then the other layers. */
    JDK_STREAM
  }

  /**
   * The part of an object that one class declares: its primitives, then its other fields.
   *
   * @param framed whether the class has a {@code writeObject}, so that the layer is a frame
   * @param optional whether this is a superclass that Java serialization would leave out, so that a
   *     value may be absent
   * @param inStream whether the layer's data is only inside the JDK's own encoding
   * @param uid the {@code serialVersionUID}, if the class declares one
   */
  public record Layer(
      String className,
      boolean framed,
      boolean optional,
      boolean inStream,
      @Nullable Long uid,
      List<Field> primitives,
      List<Field> values) {

    public int primitiveBytes() {
      int bytes = 0;
      for (int i = 0; i < primitives.size(); i++) {
        bytes += primitives.get(i).kind().width();
      }
      return bytes;
    }
  }

  /**
   * One field.
   *
   * @param typeArguments for a generic value, 16 bits that change when its declared type does
   */
  public record Field(String name, FieldKind kind, int typeArguments) {}

  public Definition(Kind kind, String className) {
    this(kind, className, List.of());
  }

  public int fieldCount() {
    int count = 0;
    for (Layer layer : layers) {
      count += layer.primitives.size() + layer.values.size();
    }
    return count;
  }

  @Override
  public boolean takesId() {
    return kind != Kind.ENUM && kind != Kind.SINGLETON;
  }
}
