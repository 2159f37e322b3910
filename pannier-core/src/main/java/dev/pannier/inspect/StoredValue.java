package dev.pannier.inspect;

import dev.pannier.internal.engine.builtin.Builtins;
import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.hooks.JdkOutput;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Outline;
import dev.pannier.internal.engine.schema.Parts;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.StoredType;
import dev.pannier.internal.engine.schema.Tags;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One value of a {@link StoredMessage}, from which the values inside it can be reached.
 *
 * <p>A shared object is written where it is first met, and is a {@linkplain #isReference()
 * reference} everywhere else. A reference behaves as the object does, so a walk that enters
 * references never ends in a cyclic graph. Unmodifiable and synchronized views, optionals and
 * replaced objects show as what they hold, up to 32 in a row; the next is a collection of one.
 */
public final class StoredValue {

  /** What a value is, and so which methods have something to say about it. */
  public enum Kind {
    /** A null, or an empty {@code Optional}. */
    NULL,
    /** A primitive, a string, a primitive array or a plain JDK value: see {@link #value()}. */
    SCALAR,
    /** An enum constant, whose name is its {@link #value()}. */
    ENUM,
    /** See {@link #fields()}. What its hooks or codec wrote is in {@link #elements()}. */
    OBJECT,
    /** An array of objects, or a JDK collection: see {@link #elements()}. */
    COLLECTION,
    /** A JDK map: see {@link #entries()}. */
    MAP
  }

  /** Each value on a chain of wrappers passes through the rest, so that must be short. */
  private static final int MAX_WRAPPERS = 32;

  private final StoredMessage message;

  /** Null for a string, a box or null. */
  private final @Nullable StoredType type;

  /** Where the value's content starts: after its type, or else at its tag. */
  private final int offset;

  /** For a value with no tag: a primitive field, an array's element, or a hook's bytes. */
  private final @Nullable Object untagged;

  private final int id;
  private final boolean reference;
  private final int size;
  private final int definitionSize;

  private StoredValue(
      StoredMessage message,
      @Nullable StoredType type,
      int offset,
      @Nullable Object untagged,
      int id,
      boolean reference,
      int size,
      int definitionSize) {
    this.message = message;
    this.type = type;
    this.offset = offset;
    this.untagged = untagged;
    this.id = id;
    this.reference = reference;
    this.size = size;
    this.definitionSize = definitionSize;
  }

  static StoredValue untagged(StoredMessage message, Object value, int size) {
    return new StoredValue(message, null, 0, value, Outline.NONE, false, size, 0);
  }

  /** Returns the value that is next in {@code from}, and moves past it. */
  static StoredValue at(StoredMessage message, ByteReader from) {
    Outline outline = message.outline();
    int start = from.keptOffset();
    outline.skipAgain(from);
    int size = from.keptOffset() - start;
    ByteReader in = message.readerAt(start);
    boolean reference = false;
    for (int wrappers = 0; ; wrappers++) {
      if (Tags.isReference(in.peekByte())) {
        reference = true;
        in.seek(outline.start(Scalars.readId(in, in.readByte(), outline.objectCount())));
      }
      int tagOffset = in.keptOffset();
      int id = outline.objectAt(tagOffset);
      boolean defines =
          !reference && (in.peekByte() == Tags.DEFINE || in.peekByte() == Tags.CONSTANT);
      StoredType type = Tags.isScalar(in.peekByte()) ? null : outline.readType(in);
      if (!isWrapper(type) || wrappers == MAX_WRAPPERS) {
        int offset = in.keptOffset();
        return new StoredValue(
            message, type, offset, null, id, reference, size, defines ? offset - tagOffset : 0);
      }
    }
  }

  private static boolean isWrapper(@Nullable StoredType type) {
    return type instanceof Builtin builtin && builtin.shape() == Builtin.Shape.WRAPPER;
  }

  public Kind kind() {
    if (type == null) {
      return untagged == null && content().peekByte() == Tags.NULL ? Kind.NULL : Kind.SCALAR;
    } else if (type instanceof Builtin builtin) {
      return switch (builtin.shape()) {
        case LEAF -> Kind.SCALAR;
        case MAP -> Kind.MAP;
        case SEQUENCE -> Kind.COLLECTION;
        case TUPLE, WRAPPER -> builtin.partNames().isEmpty() ? Kind.COLLECTION : Kind.OBJECT;
      };
    } else if (type instanceof Definition definition) {
      return definition.kind() == Definition.Kind.ARRAY ? Kind.COLLECTION : Kind.OBJECT;
    }
    return Kind.ENUM;
  }

  /**
   * Returns the stored name of the value's class, or null for a null. A primitive is named by its
   * box, and a JDK class that is not public by its nearest public type.
   */
  public @Nullable String className() {
    if (type != null) {
      return type.className();
    }
    Object value = value();
    return value == null ? null : value.getClass().getName();
  }

  /**
   * Decodes a scalar, anew on each call. For an enum constant or a {@code Class} it returns the
   * name, and for a null, null.
   *
   * @throws IllegalStateException for an object, a collection or a map
   */
  public @Nullable Object value() {
    if (!isLeaf()) {
      throw new IllegalStateException("A value of kind " + kind() + " has parts, not a value");
    } else if (untagged != null) {
      return untagged;
    } else if (type instanceof StoredType.Constant constant) {
      return constant.name();
    }
    ByteReader in = content();
    return type instanceof Builtin builtin
        ? Builtins.leaf(builtin).readValue(in)
        : Scalars.read(in, in.readByte());
  }

  /**
   * Returns the fields by name, in stored order. A field that a subclass hides is named with its
   * class, as in {@code com.acme.Base#id}. A sorted collection has the field {@code comparator}.
   */
  public Map<String, StoredValue> fields() {
    boolean none =
        type instanceof Builtin builtin ? builtin.partNames().isEmpty() : kind() != Kind.OBJECT;
    return none ? Map.of() : Collections.unmodifiableMap(contents(null).fields);
  }

  /**
   * Returns the elements of a collection. For an object it returns what its hooks or its codec
   * wrote: values, and byte arrays for the primitives between them.
   */
  public List<StoredValue> elements() {
    return kind() == Kind.MAP || (type != null && Parts.plainLayer(type) != null)
        ? List.of()
        : Collections.unmodifiableList(contents(null).elements);
  }

  /** Returns the entries of a map, in stored order. */
  public List<Map.Entry<StoredValue, StoredValue>> entries() {
    List<StoredValue> members = kind() == Kind.MAP ? contents(null).elements : List.of();
    return new AbstractList<>() {
      @Override
      public Map.Entry<StoredValue, StoredValue> get(int index) {
        int key = 2 * Objects.checkIndex(index, size());
        return Map.entry(members.get(key), members.get(key + 1));
      }

      @Override
      public int size() {
        return members.size() / 2;
      }
    };
  }

  /**
   * Returns a number that this object and all references to it have; none if it is not shared by
   * identity.
   */
  public OptionalInt id() {
    return id == Outline.NONE ? OptionalInt.empty() : OptionalInt.of(id);
  }

  /**
   * Returns whether the object was written earlier in the message, and is only referred to here.
   */
  public boolean isReference() {
    return reference;
  }

  /**
   * Returns the bytes that the value takes at this place, with all that is first written inside.
   */
  public int size() {
    return size;
  }

  /** Returns the part of the {@link #size()} that defines the value's own class or constant. */
  public int definitionSize() {
    return definitionSize;
  }

  /**
   * Returns the classes that this value itself mentions, apart from its own: the one that a {@code
   * Class} stands for, or those in the closed fields of a JDK object, such as the class that
   * captured a lambda.
   */
  public List<String> mentionedClasses() {
    if (type == Builtin.CLASS) {
      return List.of(String.valueOf(value()));
    }
    if (type instanceof Definition definition && definition.kind() == Definition.Kind.JDK_STREAM) {
      List<StoredValue> parts = elements();
      if (!parts.isEmpty() && parts.get(0).untagged instanceof byte[] stream) {
        return JdkOutput.classesNamedIn(stream);
      }
    }
    return List.of();
  }

  /** Returns the kind and the class, but no content. */
  @Override
  public String toString() {
    return kind() == Kind.NULL ? "null" : kind() + " " + className();
  }

  /**
   * Returns whether the live object may have elements, or else a field, that its stored form does
   * not show.
   */
  boolean mayHide(boolean elements) {
    if (!(type instanceof Definition definition)) {
      return isWrapper(type);
    }
    return switch (definition.kind()) {
      case EXTERNALIZABLE, CODEC, JDK_STREAM -> true;
      case OBJECT ->
          elements
              || (definition.layers().stream().anyMatch(Definition.Layer::framed)
                  && !contents(null).elements.isEmpty());
      case RECORD -> elements;
      case ENUM, ARRAY, SINGLETON -> false;
    };
  }

  boolean isLeaf() {
    Kind kind = kind();
    return kind == Kind.NULL || kind == Kind.SCALAR || kind == Kind.ENUM;
  }

  /** Returns the bytes that the value takes where it is written out. */
  int decodedSize() {
    return reference && id != Outline.NONE ? message.outline().end(id) - offset : size;
  }

  boolean isPrimitiveArray() {
    return type instanceof Builtin && type.className().startsWith("[");
  }

  StoredMessage message() {
    return message;
  }

  /** Returns one field, or null if there is none, and counts the work against {@code budget}. */
  @Nullable StoredValue field(String name, ByteReader budget) {
    Definition.Layer layer = type == null ? null : Parts.plainLayer(type);
    if (layer == null) {
      Contents contents = contents(name);
      budget.charge(contents.parts);
      return contents.fields.get(name);
    }
    budget.charge((long) layer.primitives().size() + layer.values().size());
    ByteReader in = content();
    for (int i = 0; i < layer.primitives().size(); i++) {
      Definition.Field field = layer.primitives().get(i);
      int at = in.take(field.kind().width());
      if (field.name().equals(name)) {
        return untagged(message, field.kind().get(in.buffer(), at), field.kind().width());
      }
    }
    for (int i = 0; i < layer.values().size(); i++) {
      if (layer.values().get(i).name().equals(name)) {
        return in.peekByte() == Tags.ABSENT ? null : at(message, in);
      }
      message.outline().skipAgain(in);
    }
    return null;
  }

  /** Reads the parts of this value; only one field, if a name is given. */
  Contents contents(@Nullable String onlyField) {
    return type == null || isLeaf()
        ? Contents.NONE
        : new Contents(message, type, content(), onlyField);
  }

  private ByteReader content() {
    return message.readerAt(offset);
  }
}
