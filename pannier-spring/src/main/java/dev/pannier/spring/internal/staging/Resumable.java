package dev.pannier.spring.internal.staging;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An item stream, without the types that Spring Batch 5 and 6 have in different packages. */
public interface Resumable {
  /** Opens the stream where the step's execution context says, or else at the beginning. */
  void resume(Function<String, @Nullable Object> context);

  /** Puts the position into the step's execution context. */
  void save(BiConsumer<String, Object> context);
}
