package dev.pannier.conformance.samples;

import dev.pannier.conformance.Portrait;
import dev.pannier.internal.engine.bytes.ByteReader;
import dev.pannier.internal.engine.schema.Builtin;
import dev.pannier.internal.engine.schema.Definition;
import dev.pannier.internal.engine.schema.Definitions;
import dev.pannier.internal.engine.schema.FieldKind;
import dev.pannier.internal.engine.schema.Outline;
import dev.pannier.internal.engine.schema.Parts;
import dev.pannier.internal.engine.schema.Scalars;
import dev.pannier.internal.engine.schema.StoredType;
import dev.pannier.internal.engine.schema.Tags;
import dev.pannier.spi.Limits;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The tags, built-in types and kinds that no message has shown yet. Only the engine has the list of
 * them, so this is the one class here that reaches past the public API.
 */
final class Coverage implements Outline.TypeTable {
  private static final int HEADER_SIZE = Samples.SERIALIZER.serialize(null).length - 1;

  private final Map<Object, String> missing = new LinkedHashMap<>();
  private final List<StoredType> types = new ArrayList<>();

  Coverage() {
    for (Enum<?>[] constants :
        List.of(Builtin.values(), Definition.Kind.values(), FieldKind.values())) {
      for (Enum<?> constant : constants) {
        missing.put(constant, constant.name());
      }
    }
    for (Field tag : Tags.class.getFields()) {
      if (!tag.getName().startsWith("TAGGED_")) {
        missing.put(Portrait.read(tag, null), tag.getName());
      }
    }
    // A number has a tag for each width, and only the first has a name.
    for (int tag = Tags.INT; tag < Tags.FLOAT; tag++) {
      missing.putIfAbsent(tag, "number tag " + tag);
    }
  }

  List<String> missing() {
    return List.copyOf(missing.values());
  }

  void add(byte[] message) {
    ByteReader in =
        new ByteReader(message, HEADER_SIZE, message.length - HEADER_SIZE, Limits.DEFAULTS);
    if (in.peekByte() == Tags.ROOT_CLASS) {
      missing.remove(in.readByte());
      Definitions.readName(in, in.readCount());
    }
    types.clear();
    addValue(in, new Outline(this));
  }

  private void addValue(ByteReader in, Outline outline) {
    missing.remove(in.peekByte());
    if (Outline.skipIfTrivial(in)) {
      return;
    } else if (Tags.isSharedString(in.peekByte())) {
      Scalars.read(in, in.readByte());
      return;
    }
    StoredType type = outline.readType(in);
    missing.remove(type);
    Parts parts = new Parts(type);
    while (true) {
      int before = in.keptOffset();
      Parts.Next next = parts.next(in);
      if (type instanceof Definition stored
          && stored.kind() != Definition.Kind.ARRAY
          && in.keptOffset() > before) {
        // It has read a tag of the frame.
        missing.remove(in.buffer()[before] & 0xFF);
      }
      switch (next) {
        case VALUE -> addValue(in, outline);
        case PRIMITIVES, BYTES -> in.skip(parts.size());
        case DONE -> {
          return;
        }
      }
    }
  }

  @Override
  public int typeCount() {
    return types.size();
  }

  @Override
  public StoredType storedType(int number) {
    return types.get(number);
  }

  @Override
  public void addType(StoredType type) {
    types.add(type);
    if (type instanceof Definition definition) {
      missing.remove(definition.kind());
      for (Definition.Layer layer : definition.layers()) {
        layer.primitives().forEach(field -> missing.remove(field.kind()));
        layer.values().forEach(field -> missing.remove(field.kind()));
      }
    }
  }
}
