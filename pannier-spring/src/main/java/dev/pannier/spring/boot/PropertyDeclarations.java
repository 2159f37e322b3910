package dev.pannier.spring.boot;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.spring.SerializerSettings;
import dev.pannier.spring.internal.Builders;
import dev.pannier.spring.internal.Declarations;
import dev.pannier.spring.internal.Wiring;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The serializers that the properties describe. */
record PropertyDeclarations(PannierProperties properties, ApplicationClasses application)
    implements Declarations {

  @Override
  public Map<String, ObjectSerializer> build(Pannier.Builder start) {
    Pannier.Builder shared = Builders.apply(properties, start.copy(), "pannier.");
    Map<String, ObjectSerializer> serializers = new LinkedHashMap<>();
    serializers.put(Wiring.BOOT_SERIALIZER, finish(shared.copy(), properties));
    properties
        .getSerializers()
        .forEach(
            (name, own) -> {
              String place = "pannier.serializers." + name + ".";
              Pannier.Builder builder = Builders.applyOver(properties, own, shared.copy(), place);
              serializers.put(name, finish(builder, own));
            });
    return serializers;
  }

  private ObjectSerializer finish(Pannier.Builder builder, SerializerSettings own) {
    List<String> configured = new ArrayList<>(properties.getAllow());
    configured.addAll(own.getAllow());
    return builder.allow(application.patterns(Builders.words(configured))).build();
  }
}
