package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.EntryProcessor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Step} unless its call has run before.
 *
 * <p>The entry cannot tell, since others may have replaced or removed it by then. So each member
 * that runs the step keeps a receipt: the backup too, which takes over when the owner dies.
 */
final class OnceProcessor<V> extends MemberParcel<OnceProcessor.Order<V>>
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
    Boolean earlier = order.onBackup() ? null : answerTo(order.call(), member());
    repeated = earlier != null;
    if (earlier != null) {
      return earlier;
    }
    boolean answer = order.step().applyTo(entry);
    receiptsOf(member()).add(order.call(), new long[] {answer ? 1 : 0});
    return answer;
  }

  /** Hazelcast asks after {@link #process}. */
  @Override
  public @Nullable EntryProcessor<String, V, Boolean> getBackupProcessor() {
    return repeated
        ? null
        : new OnceProcessor<>(new Order<>(content().call(), content().step(), true));
  }

  /** Returns what the call answered on this member, or null if it has not run there. */
  static @Nullable Boolean answerTo(Call call, HazelcastInstance member) {
    long[] outcome = receiptsOf(member).find(call);
    return outcome == null ? null : outcome[0] != 0;
  }

  private static Receipts receiptsOf(HazelcastInstance member) {
    return (Receipts)
        member.getUserContext().computeIfAbsent(Names.RECEIPTS, unused -> new Receipts());
  }
}
