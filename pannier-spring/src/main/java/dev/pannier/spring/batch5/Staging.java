package dev.pannier.spring.batch5;

import dev.pannier.PannierContext;
import dev.pannier.spring.internal.staging.RecordReader;
import dev.pannier.spring.internal.staging.RecordWriter;
import dev.pannier.spring.internal.staging.Resumable;
import dev.pannier.spring.internal.staging.StagingArea;
import dev.pannier.storage.Storage;
import org.springframework.batch.core.JobExecution;
import org.springframework.batch.core.JobExecutionListener;
import org.springframework.batch.core.JobInstance;
import org.springframework.batch.item.Chunk;
import org.springframework.batch.item.ExecutionContext;
import org.springframework.batch.item.ItemStream;
import org.springframework.batch.item.ItemStreamReader;
import org.springframework.batch.item.ItemStreamWriter;

/**
 * Records that one step of a Spring Batch 5 job writes to a {@link Storage}, for later steps to
 * read.
 *
 * <pre>{@code
 * Staging<Order> staging = new Staging<>(storage, context, "orders", Order.class);
 * load.writer(staging.writer());
 * ship.reader(staging.reader());
 * job.listener(staging);   // removes the records once the job has completed
 * }</pre>
 *
 * <p>Records are always in the native format, so they need not be {@code Serializable}. Each job
 * instance has its own. After a failure or a crash, either step resumes at its last committed
 * chunk: no record is skipped or staged twice. If the storage has lost records, the step fails.
 *
 * <p>One step writes a staging before others read it, and a step reads and writes on its own
 * thread. Anything else is refused with an {@link IllegalStateException}.
 *
 * @param <T> the type of the records
 */
public final class Staging<T> implements JobExecutionListener {
  private final StagingArea<T> area;

  /**
   * Creates a staging. The allow list, limits and compression are the default serializer's or, if
   * Pannier did not build that, those of the context's first that it did build.
   *
   * @param name tells this staging from the job's others
   */
  public Staging(Storage storage, PannierContext context, String name, Class<T> type) {
    area = new StagingArea<>(storage, context, name, type);
  }

  /** Returns a writer. A chunk is as durable as the storage before the step commits it. */
  public ItemStreamWriter<T> writer() {
    return new Writer<>(area);
  }

  /** Returns a restartable reader, which gives the records in the order that they were written. */
  public ItemStreamReader<T> reader() {
    return new Reader<>(area);
  }

  /** Removes the records if the job has completed. Otherwise they stay for its restart. */
  @Override
  public void afterJob(JobExecution execution) {
    JobInstance instance = execution.getJobInstance();
    area.afterJob(execution.getStatus(), instance.getJobName(), instance.getId());
  }

  private interface Stream extends ItemStream, Resumable {
    @Override
    default void open(ExecutionContext context) {
      resume(context::get);
    }

    @Override
    default void update(ExecutionContext context) {
      save(context::put);
    }
  }

  private static final class Writer<T> extends RecordWriter<T>
      implements Stream, ItemStreamWriter<T> {
    Writer(StagingArea<T> area) {
      super(area);
    }

    @Override
    public void write(Chunk<? extends T> chunk) {
      append(chunk.getItems());
    }
  }

  private static final class Reader<T> extends RecordReader<T>
      implements Stream, ItemStreamReader<T> {
    Reader(StagingArea<T> area) {
      super(area);
    }
  }
}
