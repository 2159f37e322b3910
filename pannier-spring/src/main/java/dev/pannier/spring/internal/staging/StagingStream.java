package dev.pannier.spring.internal.staging;

import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.UnreadableValueException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.scope.context.StepContext;

/** What a staging's reader and writer share: a position, kept in the step's checkpoint. */
public abstract class StagingStream<T, V> implements Resumable {

  /** One step execution's place in a store. */
  static final class Cursor<V> {
    final ObjectStore<V> store;
    final String generation;
    final long end;
    long position;

    /** The records that a reader has passed because they could not be read. */
    long unreadable;

    @Nullable UnreadableValueException lastUnreadable;

    Cursor(ObjectStore<V> store, String generation, long position, long end) {
      this.store = store;
      this.generation = generation;
      this.position = position;
      this.end = end;
    }
  }

  record Checkpoint(String generation, long position) {}

  final StagingArea<T> area;
  private final String generationKey;
  private final String positionKey;

  // By thread, so that job instances can run side by side with the same steps, and so that a step
  // with concurrent chunks, whose checkpoint could pass an unfinished chunk, is refused.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<Cursor<V>> cursors = new ThreadLocal<>();

  StagingStream(StagingArea<T> area, String role) {
    this.area = area;
    generationKey = "pannier." + area.name + "." + role + ".generation";
    positionKey = "pannier." + area.name + "." + role + ".position";
  }

  abstract Cursor<V> openAt(@Nullable Checkpoint checkpoint);

  @Override
  public final void resume(Function<String, @Nullable Object> context) {
    cursors.set(
        openAt(
            context.apply(generationKey) instanceof String generation
                    && context.apply(positionKey) instanceof Number position
                ? new Checkpoint(generation, position.longValue())
                : null));
  }

  @Override
  public final void save(BiConsumer<String, Object> context) {
    Cursor<V> cursor = cursor();
    context.accept(generationKey, cursor.generation);
    context.accept(positionKey, cursor.position);
  }

  /** Ends this thread's use of the stream. */
  public final void close() {
    cursors.remove();
  }

  /** Returns the step that runs on this thread. */
  protected final StepContext step() {
    return area.step();
  }

  final Cursor<V> cursor() {
    Cursor<V> cursor = cursors.get();
    if (cursor == null) {
      throw area.failure(
          "is not open on this thread. Register a wrapped reader or writer with the step's"
              + " stream(...), and do not read or write chunks on several threads");
    }
    return cursor;
  }
}
