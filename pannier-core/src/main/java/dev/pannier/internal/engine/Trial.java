package dev.pannier.internal.engine;

import dev.pannier.LimitExceededException;
import dev.pannier.SerializationException;
import dev.pannier.internal.engine.bytes.Scratch;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.hooks.FilledByHooks;
import dev.pannier.internal.guard.Call;
import java.io.OutputStream;

/** For the few questions that only the other side of the engine can answer, asks it. */
final class Trial {
  private Trial() {}

  /** What writes, reads: reads the message just made, and refuses it if that fails. */
  static void run(Readers readers, GraphWriter written, byte[] message, int offset) {
    Call call = written.call();
    ClassLoader loader = TrialLoader.over(written.objectsSoFar(), call.classLoader());
    try {
      GraphReader trial =
          new GraphReader(
              readers, new Call(call.settings(), loader, Object.class, null), written.scratch());
      trial.restart(message, offset, message.length - offset);
      Object unused = NativeFormat.readGraph(trial);
      FilledByHooks.check(written, trial);
    } catch (LimitExceededException e) {
      throw e;
    } catch (SerializationException e) {
      String path = e.path();
      String reason = e.getMessage();
      SerializationException refusal =
          new SerializationException(
              "The value is refused, because it would not read back. "
                  + (path == null ? reason : reason.substring(0, reason.lastIndexOf(" (at "))),
              e);
      throw path == null ? refusal : refusal.at(path);
    }
  }

  /** Returns whether writing {@code value} meets {@code target}, or fails before that is known. */
  static boolean mayReach(Object value, Object target, Call call) {
    Scratch scratch = Scratch.borrow();
    try {
      GraphWriter out =
          GraphWriter.obtain(
              new Writers(call.settings()), call.settings(), call.classLoader(), scratch);
      out.start(0, OutputStream.nullOutputStream());
      out.writeRoot(value);
      return out.wasWritten(target);
    } catch (SerializationException unwritable) {
      return true;
    } finally {
      scratch.giveBack();
    }
  }
}
