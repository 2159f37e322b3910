package dev.pannier.internal.engine.schema;

import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.schema.Definition.Layer;
import dev.pannier.internal.guard.Damage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the parts of one value by its stored type alone. This is the only description of
 * the layouts that needs no classes; skipping and inspection are both built on it.
 */
public final class Parts {
  /** What comes next in the input. The caller consumes it before it asks again. */
  public enum Next {
    /** A tagged value; it is {@link #field()}, if it is a field. */
    VALUE,
    /** The primitive fields of {@link #layer()}, in {@link #size()} bytes. */
    PRIMITIVES,
    /** {@link #size()} bytes that only their codec understands. */
    BYTES,
    DONE
  }

  private static final int NO_FIELDS = -1;

  private final List<Layer> layers;
  private int layerIndex = -1;
  private int nextField = NO_FIELDS;
  private Definition.@Nullable Field field;
  private boolean inFrame;

  private long valuesLeft;

  /** How many values each unit of a count that is still to be read stands for. */
  private int valuesPerCount;

  private @Nullable Builtin leaf;
  private int leafStep;
  private long size;

  /** Starts after the value's tag. */
  public Parts(StoredType type) {
    List<Layer> layers = List.of();
    if (type instanceof Builtin builtin) {
      leaf = builtin.shape() == Builtin.Shape.LEAF ? builtin : null;
      valuesLeft = leaf == null ? builtin.leading() : 0;
      valuesPerCount =
          switch (builtin.shape()) {
            case SEQUENCE -> 1;
            case MAP -> 2;
            case LEAF, TUPLE, WRAPPER -> 0;
          };
    } else if (type instanceof Definition definition) {
      switch (definition.kind()) {
        case OBJECT, RECORD -> layers = definition.layers();
        case ARRAY -> valuesPerCount = 1;
        case EXTERNALIZABLE, CODEC -> inFrame = true;
        case JDK_STREAM -> {
          inFrame = true;
          layers = definition.layers();
        }
        case SINGLETON -> {}
        case ENUM -> throw Damage.of("an enum has no constant");
      }
    }
    this.layers = layers;
  }

  /** Returns the only layer of a type that has nothing but that layer's fields, or else null. */
  public static @Nullable Layer plainLayer(StoredType type) {
    return type instanceof Definition definition
            && (definition.kind() == Definition.Kind.OBJECT
                || definition.kind() == Definition.Kind.RECORD)
            && definition.layers().size() == 1
            && !definition.layers().get(0).framed()
        ? definition.layers().get(0)
        : null;
  }

  /**
   * A short cut for the commonest layouts, which are some bytes and then only values. Skips those
   * bytes and returns the number of values; or for another layout, consumes nothing and returns -1.
   */
  static int skipToValues(StoredType type, ByteReader in) {
    if (type instanceof Builtin builtin) {
      if (builtin.shape() == Builtin.Shape.LEAF && builtin.elementWidth() == 0) {
        in.skip(builtin.leading());
        return 0;
      }
      return builtin.shape() == Builtin.Shape.SEQUENCE && builtin.leading() == 0
          ? in.readCount()
          : -1;
    }
    Layer layer = plainLayer(type);
    if (layer == null) {
      return -1;
    }
    in.skip(layer.primitiveBytes());
    return layer.values().size();
  }

  public Next next(ByteReader in) {
    field = null;
    if (leaf != null) {
      return nextOfLeaf(in, leaf);
    }
    if (valuesLeft == 0 && valuesPerCount > 0) {
      valuesLeft = (long) valuesPerCount * in.readCount();
      valuesPerCount = 0;
    }
    if (valuesLeft > 0) {
      valuesLeft--;
      return Next.VALUE;
    }
    while (true) {
      if (nextField != NO_FIELDS && nextField < layer().values().size()) {
        field = layer().values().get(nextField++);
        return Next.VALUE;
      }
      nextField = NO_FIELDS;
      if (!inFrame) {
        if (++layerIndex >= layers.size()) {
          return Next.DONE;
        }
        if (layer().inStream()) {
          continue;
        }
        inFrame = layer().framed();
        if (!inFrame) {
          return startFields();
        }
      }
      int tag = in.peekByte();
      if (tag < Tags.BLOCK || tag > Tags.END) {
        return Next.VALUE;
      }
      in.readByte();
      if (tag == Tags.BLOCK) {
        size = in.readCount();
        return Next.BYTES;
      }
      if (tag == Tags.FIELDS) {
        if (layerIndex < 0) {
          throw Scalars.unknownTag();
        }
        return startFields();
      }
      inFrame = false;
    }
  }

  public Layer layer() {
    return layers.get(layerIndex);
  }

  public Definition.@Nullable Field field() {
    return field;
  }

  public long size() {
    return size;
  }

  private Next startFields() {
    nextField = 0;
    size = layer().primitiveBytes();
    return Next.PRIMITIVES;
  }

  private Next nextOfLeaf(ByteReader in, Builtin type) {
    int step = leafStep++;
    if (step > 1 || (step == 1 && type.elementWidth() == 0)) {
      return Next.DONE;
    }
    size = step == 0 ? type.leading() : (long) in.readCount() * type.elementWidth();
    return Next.BYTES;
  }
}
