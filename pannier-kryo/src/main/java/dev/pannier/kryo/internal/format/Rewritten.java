package dev.pannier.kryo.internal.format;

import com.esotericsoftware.kryo.DefaultSerializer;

/**
 * Recognizes the work of {@code pannier-maven-plugin}. The format ignores it, so that rewriting a
 * class changes no stored byte.
 */
final class Rewritten {
  private static final String MARKER_FIELD = "pannier$kryo";
  private static final String SERIALIZER_SUFFIX = "$PannierKryoSerializer";

  private Rewritten() {}

  static boolean isRewritten(Class<?> type) {
    return Members.declaresField(type, field -> field.getName().equals(MARKER_FIELD));
  }

  static boolean hasGeneratedSerializer(Class<?> type) {
    DefaultSerializer annotation = type.getAnnotation(DefaultSerializer.class);
    return annotation != null && annotation.value().getName().endsWith(SERIALIZER_SUFFIX);
  }
}
