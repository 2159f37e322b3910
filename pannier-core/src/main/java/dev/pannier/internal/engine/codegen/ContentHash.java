package dev.pannier.internal.engine.codegen;

import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.FieldModel;
import dev.pannier.internal.engine.model.LayerModel;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What {@link TypeWriter#contentHash} looks at in an object: a few fields that are likely to tell
 * it from others, and whose hash takes constant time and runs no code of the application.
 */
final class ContentHash {
  private static final int MAX_NUMBERS = 4;
  private static final int MAX_LONG_DIGITS = 18;
  private static final Set<Class<?>> VALUES =
      Set.of(Long.class, UUID.class, Instant.class, BigDecimal.class);

  private ContentHash() {}

  static List<FieldModel> fieldsOf(ClassModel model) {
    List<FieldModel> numbers = new ArrayList<>();
    List<FieldModel> values = new ArrayList<>();
    List<FieldModel> texts = new ArrayList<>();
    for (LayerModel layer : model.layers()) {
      for (FieldModel field : layer.fields()) {
        if (!field.isBound() || field.isVolatile()) {
          continue;
        }
        if (field.stored().kind().width() > 1) {
          numbers.add(field);
        } else if (VALUES.contains(field.type())) {
          values.add(field);
        } else if (field.type() == String.class) {
          texts.add(field);
        }
      }
    }
    // Those in other objects cost more to reach, so they only make up for too few numbers.
    List<FieldModel> hashed = new ArrayList<>(first(numbers, MAX_NUMBERS));
    hashed.addAll(first(values, Math.max(0, 2 - hashed.size())));
    hashed.addAll(first(texts, hashed.isEmpty() ? 2 : 1));
    return hashed;
  }

  private static List<FieldModel> first(List<FieldModel> fields, int count) {
    return fields.subList(0, Math.min(count, fields.size()));
  }

  // Generated code calls these by the field's type.

  static int of(@Nullable String text) {
    return TypeWriter.sample(text);
  }

  static int of(@Nullable Long number) {
    return number == null ? 0 : number.hashCode();
  }

  static int of(@Nullable UUID id) {
    return id == null ? 0 : id.hashCode();
  }

  static int of(@Nullable Instant instant) {
    return instant == null ? 0 : instant.hashCode();
  }

  static int of(@Nullable BigDecimal number) {
    return number == null
            || number.getClass() != BigDecimal.class
            || number.precision() > MAX_LONG_DIGITS
        ? 0
        : number.hashCode();
  }
}
