package dev.pannier.hazelcast.internal.remote;

import com.hazelcast.core.HazelcastInstance;

/** Asks whether a {@link OnceProcessor} answered yes. Receipts stay behind when an entry moves. */
record Inquiry(Call call) implements Question<Boolean> {
  @Override
  public Boolean answerOf(HazelcastInstance member) {
    return Boolean.TRUE.equals(OnceProcessor.answerTo(call, member));
  }
}
