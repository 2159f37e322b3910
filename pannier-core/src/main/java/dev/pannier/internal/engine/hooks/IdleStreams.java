package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.bytes.Scratch;
import org.jspecify.annotations.Nullable;

/** What is costly to make and no code of the application ever holds, kept between messages. */
final class IdleStreams {
  @Nullable JdkOutput jdkOutput;
  @Nullable ThrowableOutput throwableOutput;
  @Nullable ThrowableInput throwableInput;
  private byte @Nullable [] block;

  private IdleStreams() {}

  static IdleStreams of(Scratch scratch) {
    if (scratch.idleStreams == null) {
      scratch.idleStreams = new IdleStreams();
    }
    return (IdleStreams) scratch.idleStreams;
  }

  byte[] block() {
    if (block == null) {
      block = new byte[HookOutput.MAX_BLOCK];
    }
    return block;
  }
}
