package dev.pannier.spring.internal;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.PannierContext;
import java.util.Optional;
import java.util.stream.Stream;

/** Derives serializers from the application's. */
public final class Variants {
  private Variants() {}

  /**
   * Returns the context's default serializer or, if Pannier did not build that, the first that it
   * did build. If there is none, returns one that allows only the JDK's values.
   */
  public static ObjectSerializer builtByPannier(PannierContext context) {
    return Stream.concat(
            Stream.of(context.defaultSerializer()),
            context.serializerNames().stream().map(context::serializer))
        .map(serializer -> serializer instanceof BeanSerializer lazy ? lazy.bean() : serializer)
        .filter(serializer -> settingsOf(serializer).isPresent())
        .findFirst()
        .orElseGet(() -> Pannier.builder().context(context).build());
  }

  /** Returns the variant that writes the native format, which needs no {@code Serializable}. */
  public static ObjectSerializer writingNative(ObjectSerializer builtByPannier) {
    return Pannier.builder(builtByPannier).format("pannier").build();
  }

  /** Returns a builder with the serializer's settings, if Pannier built it. */
  static Optional<Pannier.Builder> settingsOf(ObjectSerializer serializer) {
    try {
      return Optional.of(Pannier.builder(serializer));
    } catch (IllegalArgumentException anotherImplementation) {
      return Optional.empty();
    }
  }
}
