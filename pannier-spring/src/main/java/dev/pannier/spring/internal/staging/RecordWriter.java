package dev.pannier.spring.internal.staging;

import static dev.pannier.spring.internal.staging.StagingArea.COUNT;
import static dev.pannier.spring.internal.staging.StagingArea.GENERATION;
import static dev.pannier.spring.internal.staging.StagingArea.WRITER;

import dev.pannier.storage.ObjectStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Appends records, and takes back those of a chunk that is rolled back. */
public abstract class RecordWriter<T> extends StagingStream<T, Object> {

  protected RecordWriter(StagingArea<T> area) {
    super(area, "writer");
  }

  @Override
  final Cursor<Object> openAt(@Nullable Checkpoint checkpoint) {
    ObjectStore<Object> store = area.store(Object.class);
    claim(store);
    area.markBeingWritten();
    String generation = checkpoint == null ? UUID.randomUUID().toString() : checkpoint.generation();
    long position = checkpoint == null ? 0 : checkpoint.position();
    if (position > 0
        && !(store.get(GENERATION).equals(Optional.of(generation))
            && store.contains(Long.toString(position - 1)))) {
      throw area.lost();
    }
    store.putAll(Map.of(GENERATION, generation, COUNT, position));
    return new Cursor<>(store, generation, position, Long.MAX_VALUE);
  }

  /** Stages a chunk: all of it, or none if this throws. */
  protected final void append(List<? extends T> records) {
    Cursor<Object> cursor = cursor();
    long start = cursor.position;
    Map<String, Object> entries = new LinkedHashMap<>();
    for (T record : records) {
      entries.put(Long.toString(start + entries.size()), area.type.cast(record));
    }
    entries.put(COUNT, start + records.size());
    rewindOnRollback(cursor, start);
    cursor.store.putAll(entries);
    cursor.position = start + records.size();
  }

  private void claim(ObjectStore<Object> store) {
    String step = area.step().getStepName();
    if (!store.putIfAbsent(WRITER, step)) {
      Object owner = store.get(WRITER).orElse(step);
      if (!owner.equals(step)) {
        throw area.failure(
            "is written by the step \"%s\", whose records \"%s\" would replace. Give each step or partition a staging of its own"
                .formatted(owner, step));
      }
    }
  }

  private static void rewindOnRollback(Cursor<Object> cursor, long start) {
    if (!TransactionSynchronizationManager.isSynchronizationActive()) {
      return;
    }
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCompletion(int status) {
            // One transaction may hold several writes; the first has the lowest start.
            if (status == STATUS_ROLLED_BACK && start <= cursor.position) {
              cursor.position = start;
              cursor.store.put(COUNT, start);
            }
          }
        });
  }
}
