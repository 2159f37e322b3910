package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.core.HazelcastInstance;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Asks whether a {@link OnceProcessor} answered yes. Receipts stay behind when an entry moves. */
final class Inquiry extends ReceiptParcel<Call> implements Callable<Boolean> {
  Inquiry(@Nullable Call call) {
    super(call);
  }

  /** For Hazelcast. */
  Inquiry() {
    this(null);
  }

  boolean askAllMembers(HazelcastInstance instance) {
    try {
      for (Future<Boolean> answer :
          instance.getExecutorService(Names.RECEIPTS).submitToAllMembers(this).values()) {
        if (answer.get()) {
          return true;
        }
      }
      return false;
    } catch (ExecutionException | InterruptedException e) {
      throw new CompletionException(e); // Cluster.call looks at the cause.
    }
  }

  @Override
  public Boolean call() {
    return Boolean.TRUE.equals(answerTo(content()));
  }
}
