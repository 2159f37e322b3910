package dev.pannier.internal.engine.graph;

import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Tags;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One serializer's readers. */
public abstract class TypeReaders {
  /**
   * By tag. Built-in types are added when first met; readers are immutable, so a race is benign.
   */
  final @Nullable TypeReader[] byTag = ScalarReader.byTag();

  final @Nullable TypeReader[] byTagButReferences = ScalarReader.byTag();

  private final @Nullable TypeReader[] builtins = new TypeReader[Builtin.count()];

  protected TypeReaders() {
    Arrays.fill(byTagButReferences, Tags.REFERENCE_8, Tags.REFERENCE_32 + 1, null);
  }

  /** Returns the reader of a built-in type, if the allow list does not deny it. */
  protected abstract TypeReader newReader(Builtin type);

  /** Returns the reader for the definition in the {@code length} bytes at {@code at}. */
  protected abstract DefinedReader forBytes(GraphReader in, int at, int length);

  protected abstract DefinedReader forDefinition(GraphReader in, Definition stored);

  final TypeReader builtin(Builtin type) {
    TypeReader reader = builtins[type.number()];
    if (reader == null) {
      reader = newReader(type);
      builtins[type.number()] = reader;
      if (type.number() < Tags.TAGGED_BUILTINS) {
        byTag[Tags.FIRST_BUILTIN + type.number()] = reader;
        byTagButReferences[Tags.FIRST_BUILTIN + type.number()] = reader;
      }
    }
    return reader;
  }
}
