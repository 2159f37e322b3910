package dev.pannier.internal.engine.graph;

import dev.pannier.PostInitializable;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definitions;
import dev.pannier.internal.engine.schema.StoredType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reader for a type that a message defines. */
public abstract class DefinedReader extends TypeReader {
  private final StoredType storedType;
  private final Class<?> type;
  private final List<String> skippedFields;
  final boolean postInitializable;

  /** The bytes that define the type, tag included; null if they are not to be recognized. */
  final byte @Nullable [] definition;

  protected DefinedReader(StoredType storedType, Class<?> type) {
    this(storedType, type, List.of());
  }

  protected DefinedReader(StoredType storedType, Class<?> type, List<String> skippedFields) {
    this(
        storedType,
        type,
        skippedFields,
        storedType instanceof Definition stored ? Definitions.encode(stored) : null);
  }

  DefinedReader(
      StoredType storedType,
      Class<?> type,
      List<String> skippedFields,
      byte @Nullable [] definition) {
    this.storedType = storedType;
    this.type = type;
    this.definition = definition;
    this.skippedFields = skippedFields;
    this.postInitializable = PostInitializable.class.isAssignableFrom(type);
  }

  public final StoredType storedType() {
    return storedType;
  }

  /** Returns today's class for the stored type. */
  public final Class<?> type() {
    return type;
  }

  /** Returns the stored fields that today's class does not have. */
  public final List<String> skippedFields() {
    return skippedFields;
  }

  /** For an enum, returns the reader of the constant whose name is next in the input. */
  public DefinedReader readConstant(GraphReader in) {
    throw Definitions.malformed();
  }

  /** For an enum, returns the reader of the constant that was stored under this name. */
  public DefinedReader constant(GraphReader in, String name) {
    throw Definitions.malformed();
  }
}
