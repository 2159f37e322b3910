package dev.pannier.spring.xml;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.spring.SerializerSettings;
import dev.pannier.spring.internal.Builders;
import dev.pannier.spring.internal.Declarations;
import java.util.Map;

/** One {@code serializer} element. */
record XmlDeclaration(String id, SerializerSettings settings) implements Declarations {

  @Override
  public Map<String, ObjectSerializer> build(Pannier.Builder start) {
    String place = "Serializer \"" + id + "\", attribute ";
    return Map.of(id, Builders.apply(settings, start.copy(), place).build());
  }
}
