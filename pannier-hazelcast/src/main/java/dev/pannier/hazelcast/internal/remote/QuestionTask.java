package dev.pannier.hazelcast.internal.remote;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Question}. */
final class QuestionTask extends MemberParcel<Question<?>> implements Callable<byte[]> {
  QuestionTask(@Nullable Question<?> question) {
    super(question);
  }

  /** For Hazelcast. */
  QuestionTask() {
    this(null);
  }

  @Override
  public byte[] call() {
    return Wire.write(content().answerOf(member()));
  }
}
