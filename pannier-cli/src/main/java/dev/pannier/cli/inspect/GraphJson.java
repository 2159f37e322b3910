package dev.pannier.cli.inspect;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pannier.inspect.StoredValue;
import dev.pannier.inspect.StoredValue.Kind;
import java.io.IOException;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * Writes a graph as JSON. Each object is written once, so the output grows with the message,
 * whatever is shared. Names that start with {@code @} are this class's own.
 */
final class GraphJson {
  /**
   * Deeper objects are continued at the top level. Parsers give up at some hundreds of levels, and
   * the indentation of a long chain would grow with the square of its length.
   */
  private static final int MAX_DEPTH = 40;

  /** A shared string up to this length is repeated, which reads better than a reference. */
  private static final int SHORT_TEXT = 200;

  private final JsonGenerator json;
  private final BitSet shared = new BitSet();
  private final BitSet written = new BitSet();
  private final Queue<StoredValue> continued = new ArrayDeque<>();

  GraphJson(JsonGenerator json) {
    this.json = json;
  }

  /** Writes the member {@code value}, and {@code continued} if the graph is deep. */
  void write(StoredValue root) throws IOException {
    findShared(root);
    json.writeFieldName("value");
    writeValue(root);
    if (!continued.isEmpty()) {
      json.writeArrayFieldStart("continued");
      while (!continued.isEmpty()) {
        writeInFull(continued.remove(), true);
      }
      json.writeEndArray();
    }
  }

  private void findShared(StoredValue root) {
    BitSet seen = new BitSet();
    Messages.walk(
        root,
        value -> {
          if (value.id().isEmpty()) {
            return false;
          }
          int id = value.id().getAsInt();
          if (seen.get(id)) {
            shared.set(id, shared.get(id) || !isShortText(value));
            return false;
          }
          seen.set(id);
          return true;
        });
  }

  private void writeValue(StoredValue value) throws IOException {
    int id = value.id().orElse(-1);
    boolean tooDeep =
        value.kind() != Kind.SCALAR && json.getOutputContext().getNestingDepth() >= MAX_DEPTH;
    if (id < 0 || !(shared.get(id) || tooDeep)) {
      writeInFull(value, false);
      return;
    }
    boolean first = !written.get(id);
    written.set(id);
    if (first && !tooDeep) {
      writeInFull(value, true);
      return;
    }
    if (first) {
      continued.add(value);
    }
    json.writeStartObject();
    json.writeNumberField("@ref", id);
    json.writeEndObject();
  }

  private void writeInFull(StoredValue value, boolean withId) throws IOException {
    Kind kind = value.kind();
    boolean leaf = Messages.isLeaf(value);
    if (leaf && !withId) {
      ScalarJson.write(value, json);
      return;
    }
    Map<String, StoredValue> fields = value.fields();
    if (kind != Kind.OBJECT && fields.values().stream().allMatch(f -> f.kind() == Kind.NULL)) {
      fields = Map.of(); // A sorted collection in natural order.
    }
    if (kind == Kind.COLLECTION && !withId && fields.isEmpty()) {
      writeAll(value.elements());
      return;
    }
    json.writeStartObject();
    if (withId) {
      json.writeNumberField("@id", value.id().orElseThrow());
    }
    if (kind == Kind.OBJECT || withId) {
      json.writeStringField("@class", value.className());
    }
    for (Map.Entry<String, StoredValue> field : fields.entrySet()) {
      json.writeFieldName(kind == Kind.OBJECT ? ownName(field.getKey()) : "@" + field.getKey());
      if (kind != Kind.OBJECT
          && field.getKey().equals("enum")
          && field.getValue().kind() == Kind.ENUM) {
        // Any constant stands for its enum.
        json.writeString(field.getValue().className());
      } else {
        writeValue(field.getValue());
      }
    }
    if (leaf) {
      json.writeFieldName("@value");
      ScalarJson.write(value, json);
    } else if (kind == Kind.MAP) {
      writeEntries(value.entries());
    } else {
      List<StoredValue> elements = value.elements();
      if (kind == Kind.COLLECTION || !elements.isEmpty()) {
        json.writeFieldName(kind == Kind.COLLECTION ? "@items" : "@data");
        writeAll(elements);
      }
    }
    json.writeEndObject();
  }

  private void writeAll(List<StoredValue> values) throws IOException {
    json.writeStartArray();
    for (StoredValue value : values) {
      writeValue(value);
    }
    json.writeEndArray();
  }

  private void writeEntries(List<Map.Entry<StoredValue, StoredValue>> entries) throws IOException {
    if (hasNamesForKeys(entries)) {
      for (Map.Entry<StoredValue, StoredValue> entry : entries) {
        json.writeFieldName(ownName("" + entry.getKey().value()));
        writeValue(entry.getValue());
      }
      return;
    }
    json.writeArrayFieldStart("@entries");
    for (Map.Entry<StoredValue, StoredValue> entry : entries) {
      json.writeStartObject();
      json.writeFieldName("key");
      writeValue(entry.getKey());
      json.writeFieldName("value");
      writeValue(entry.getValue());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** An IdentityHashMap may have equal keys, and some parsers refuse a lone surrogate in a name. */
  private boolean hasNamesForKeys(List<Map.Entry<StoredValue, StoredValue>> entries) {
    Set<String> names = new HashSet<>();
    CharsetEncoder unicode = StandardCharsets.UTF_8.newEncoder();
    return entries.stream()
        .map(Map.Entry::getKey)
        .allMatch(
            key ->
                isShortText(key)
                    && key.value() instanceof String name
                    && names.add(name)
                    && unicode.canEncode(name));
  }

  /** Asks {@link #shared} first, so that a long string is not decoded once for each reference. */
  private boolean isShortText(StoredValue value) {
    return !(value.id().isPresent() && shared.get(value.id().getAsInt()))
        && value.kind() == Kind.SCALAR
        && String.class.getName().equals(value.className())
        && value.value() instanceof String text
        && text.length() <= SHORT_TEXT;
  }

  private static String ownName(String name) {
    return name.startsWith("@") ? "@" + name : name;
  }
}
