package dev.pannier.hazelcast.internal.remote;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import org.jspecify.annotations.Nullable;

/**
 * Writes this library's own calls and answers, with Pannier. Hazelcast sees only bytes, so its
 * serialization needs no settings, and callers and members may differ by an added field.
 */
public final class Wire {
  private static final ObjectSerializer SERIALIZER =
      Pannier.builder()
          .allow("dev.pannier.hazelcast.internal.**")
          .classLoader(Wire.class.getClassLoader())
          // A member that refused a whole queue could not take it over.
          .maxMessageSize(Long.MAX_VALUE)
          .maxAllocation(Long.MAX_VALUE)
          .build();

  private Wire() {}

  public static byte[] write(@Nullable Object value) {
    return SERIALIZER.serialize(value);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // The call fixes the type of its answer.
  public static <T> T read(byte @Nullable [] bytes) {
    return SERIALIZER.deserialize(bytes);
  }
}
