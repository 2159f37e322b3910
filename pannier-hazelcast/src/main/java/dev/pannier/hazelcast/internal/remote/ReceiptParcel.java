package dev.pannier.hazelcast.internal.remote;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import org.jspecify.annotations.Nullable;

/** A parcel that uses the {@link Receipts} of the member where it runs. */
abstract class ReceiptParcel<T> extends Parcel<T> implements HazelcastInstanceAware {
  private @Nullable HazelcastInstance member;

  ReceiptParcel(@Nullable T content) {
    super(content);
  }

  @Override
  public final void setHazelcastInstance(HazelcastInstance member) {
    this.member = member;
  }

  /** Returns what the call answered on this member, or null if it has not run here. */
  final @Nullable Boolean answerTo(Call call) {
    long[] outcome = receipts().find(call);
    return outcome == null ? null : outcome[0] != 0;
  }

  final void remember(Call call, boolean answer) {
    receipts().add(call, new long[] {answer ? 1 : 0});
  }

  private Receipts receipts() {
    return (Receipts)
        requireNonNull(member)
            .getUserContext()
            .computeIfAbsent(Names.RECEIPTS, unused -> new Receipts());
  }
}
