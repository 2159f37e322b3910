package dev.pannier.spring.internal.staging;

import dev.pannier.PannierContext;
import dev.pannier.spring.internal.Variants;
import dev.pannier.storage.ObjectStore;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StoreOptions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.scope.context.StepContext;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.util.Assert;

/**
 * Where records of one name are staged: a store for each job instance.
 *
 * <pre>
 * "writer"       the name of the step that stages
 * "generation"   a random text, new each time that step starts from its beginning
 * "count"        how many records there are; any beyond it were rolled back
 * "0", "1", ...  the records
 * </pre>
 *
 * The job repository is the commit point: a step's checkpoint holds a generation and a position.
 * Records are durable before the checkpoint that counts them, so after a crash the store can only
 * be ahead, and a restarted writer sets the count back.
 */
public final class StagingArea<T> {
  static final String WRITER = "writer";
  static final String GENERATION = "generation";
  static final String COUNT = "count";

  final String name;
  final Class<T> type;
  private final Storage storage;
  private final StoreOptions options;
  private final Set<String> storesBeingWritten = ConcurrentHashMap.newKeySet();

  public StagingArea(Storage storage, PannierContext context, String name, Class<T> type) {
    Assert.notNull(storage, "storage is null");
    Assert.notNull(context, "context is null");
    Assert.hasText(name, "name is blank");
    Assert.notNull(type, "type is null");
    this.storage = storage;
    this.name = name.strip();
    this.type = type;
    options =
        StoreOptions.defaults()
            .serializer(Variants.writingNative(Variants.builtByPannier(context)));
  }

  /** Removes what a job instance staged, unless it is still needed for a restart. */
  public void afterJob(BatchStatus status, String job, long instance) {
    if (status == BatchStatus.COMPLETED) {
      storage.dropStore(storeName(job, instance));
    }
  }

  /** Returns the store of the job instance that runs on this thread. */
  <V> ObjectStore<V> store(Class<V> valueType) {
    return storage.store(storeName(), valueType, options);
  }

  /** Keeps readers out until this thread's step has ended. */
  void markBeingWritten() {
    String store = storeName();
    storesBeingWritten.add(store);
    step().registerDestructionCallback(store, () -> storesBeingWritten.remove(store));
  }

  /** A reader beside the writer would take the records so far for all of them. */
  void checkWritten() {
    if (storesBeingWritten.contains(storeName())) {
      throw failure("is still being written. Run the reading step after the writing one");
    }
  }

  StepContext step() {
    StepContext step = StepSynchronizationManager.getContext();
    if (step == null) {
      throw failure("can only be opened by a running step");
    }
    return step;
  }

  IllegalStateException failure(String problem) {
    return new IllegalStateException("The staging \"" + name + "\" " + problem);
  }

  IllegalStateException lost() {
    return failure(
        "lacks records that this job instance needs. Either no earlier step wrote to it, or the"
            + " storage is not the one that was written. Restore it, or start a new instance");
  }

  private String storeName() {
    return storeName(step().getJobName(), step().getJobInstanceId());
  }

  private String storeName(String job, long instance) {
    return "batch/" + job + "/" + instance + "/" + name;
  }
}
