package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.map.EntryProcessor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Step} unless its call has run before.
 *
 * <p>The entry cannot tell, since others may have replaced or removed it by then. So each member
 * that runs the step keeps a receipt: the backup too, which takes over when the owner dies.
 */
final class OnceProcessor<V> extends ReceiptParcel<OnceProcessor.Order<V>>
    implements EntryProcessor<String, V, Boolean> {
  private static final long serialVersionUID = 1L;

  private boolean repeated;

  /** A backup does as the owner did, whatever receipts it has itself. */
  record Order<V>(Call call, Step<V, Boolean> step, boolean onBackup) {}

  OnceProcessor(@Nullable Order<V> order) {
    super(order);
  }

  /** For Hazelcast. */
  OnceProcessor() {
    this(null);
  }

  @Override
  public Boolean process(Map.Entry<String, V> entry) {
    Order<V> order = content();
    Boolean earlier = order.onBackup() ? null : answerTo(order.call());
    repeated = earlier != null;
    if (earlier != null) {
      return earlier;
    }
    boolean answer = order.step().applyTo(entry);
    remember(order.call(), answer);
    return answer;
  }

  /** Hazelcast asks after {@link #process}. */
  @Override
  public @Nullable EntryProcessor<String, V, Boolean> getBackupProcessor() {
    return repeated
        ? null
        : new OnceProcessor<>(new Order<>(content().call(), content().step(), true));
  }
}
