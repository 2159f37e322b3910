package dev.pannier.spring.internal;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import java.util.Map;

/** A bean that describes serializers. It may depend on no bean of the application. */
public interface Declarations {

  /** Returns the serializers by name, each built from a copy of {@code start}. */
  Map<String, ObjectSerializer> build(Pannier.Builder start);
}
