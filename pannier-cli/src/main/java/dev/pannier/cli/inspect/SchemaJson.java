package dev.pannier.cli.inspect;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pannier.inspect.StoredClass;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Writes the classes that a message defines. */
final class SchemaJson {
  private SchemaJson() {}

  static void write(List<StoredClass> classes, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("classes");
    for (StoredClass type : classes) {
      json.writeStartObject();
      json.writeStringField("name", type.name());
      json.writeStringField("kind", type.kind().name().toLowerCase(Locale.ROOT).replace('_', '-'));
      Long uid = type.serialVersionUid();
      if (uid != null) {
        json.writeNumberField("serialVersionUID", uid);
      }
      if (type.kind() == StoredClass.Kind.ENUM) {
        json.writeFieldName("constants");
        json.writeArray(type.constants().toArray(String[]::new), 0, type.constants().size());
      } else {
        writeFields(type, json);
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeFields(StoredClass type, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("fields");
    for (StoredClass.Field field : type.fields()) {
      String owner = field.declaredBy().equals(type.name()) ? "" : field.declaredBy() + "#";
      json.writeStringField(owner + field.name(), field.type().getSimpleName());
    }
    json.writeEndObject();
  }
}
