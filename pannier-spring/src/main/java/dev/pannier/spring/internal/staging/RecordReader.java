package dev.pannier.spring.internal.staging;

import static dev.pannier.spring.internal.staging.StagingArea.COUNT;
import static dev.pannier.spring.internal.staging.StagingArea.GENERATION;

import dev.pannier.storage.UnreadableValueException;
import org.jspecify.annotations.Nullable;

/** Reads records in the order that they were staged, and leaves them there. */
public abstract class RecordReader<T> extends StagingStream<T, T> {

  protected RecordReader(StagingArea<T> area) {
    super(area, "reader");
  }

  @Override
  final Cursor<T> openAt(@Nullable Checkpoint checkpoint) {
    area.checkWritten();
    String generation = area.store(String.class).get(GENERATION).orElseThrow(area::lost);
    long count = area.store(Long.class).get(COUNT).orElseThrow(area::lost);
    // If the records were staged anew, the old position says nothing about them.
    long position =
        checkpoint != null && checkpoint.generation().equals(generation)
            ? checkpoint.position()
            : 0;
    if (position > count) {
      throw area.lost();
    }
    return new Cursor<>(area.store(area.type), generation, position, count);
  }

  /** Returns the next record, or null after the last. */
  public final @Nullable T read() {
    Cursor<T> cursor = cursor();
    if (cursor.position == cursor.end) {
      return null;
    }
    try {
      T record = cursor.store.get(Long.toString(cursor.position)).orElseThrow(area::lost);
      cursor.position++;
      return record;
    } catch (UnreadableValueException e) {
      // As with a line that cannot be parsed, the step fails unless it was told to skip such ones.
      cursor.position++;
      cursor.unreadable++;
      cursor.lastUnreadable = e;
      throw e;
    }
  }

  /**
   * Fails unless the step has counted each unreadable record as skipped. To the reader, a retry
   * looks like the read after a skip, so it would lose the record without a trace.
   */
  protected final void checkSkips(long readSkipCount) {
    Cursor<T> cursor = cursor();
    if (cursor.unreadable > readSkipCount) {
      IllegalStateException failure =
          area.failure(
              "has a record that cannot be read, and the step went on without skipping it. Mend"
                  + " the cause, or exclude UnreadableValueException from retries and skip it");
      failure.initCause(cursor.lastUnreadable);
      throw failure;
    }
  }
}
