package dev.pannier.internal.engine;

import dev.pannier.LimitExceededException;
import dev.pannier.SerializationException;
import dev.pannier.internal.Settings;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.bytes.Scratch;
import dev.pannier.internal.engine.bytes.StreamFailure;
import dev.pannier.internal.engine.graph.CanonicalWriter;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.hooks.FilledByHooks;
import dev.pannier.internal.engine.hooks.ReadState;
import dev.pannier.internal.guard.Call;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The entry points of the native engine, for one serializer. Every context is a {@link Call}. */
public final class NativeFormat implements Format {
  private final Writers writers;
  private final Readers readers;
  private final boolean canonical;

  public NativeFormat(Settings settings, boolean canonical) {
    this.canonical = canonical;
    this.writers = new Writers(settings);
    this.readers = new Readers(settings);
  }

  /** Returns the message after {@code headroom} bytes, which the caller fills with its header. */
  public byte[] toBytes(@Nullable Object value, int headroom, Call call) {
    Scratch scratch = Scratch.borrow();
    try {
      GraphWriter out =
          canonical
              ? CanonicalWriter.create(writers, call, scratch, null, headroom)
              : GraphWriter.obtain(writers, call, scratch, headroom);
      out.writeRoot(value);
      byte[] bytes = out.toByteArray();
      if (out.needsTrial()) {
        tryReading(bytes, headroom, out, scratch);
      }
      out.finish(!canonical);
      return bytes;
    } finally {
      scratch.giveBack();
    }
  }

  @Override
  public void write(@Nullable Object value, OutputStream sink, FormatContext context)
      throws IOException {
    Call call = (Call) context;
    Scratch scratch = Scratch.borrow();
    try {
      GraphWriter out =
          canonical
              ? CanonicalWriter.create(writers, call, scratch, sink, 0)
              : new GraphWriter(writers, call, scratch, sink, 0);
      out.writeRoot(value);
      // The last bytes are still here, so a value that fails its trial leaves no whole message.
      if (out.needsTrial()) {
        byte[] unused = toBytes(value, 0, freshCall(call, call.classLoader()));
      }
      out.flush();
      out.finish(false);
    } catch (StreamFailure e) {
      throw e.getCause();
    } finally {
      scratch.giveBack();
    }
  }

  @Override
  public @Nullable Object read(byte[] bytes, int offset, int length, FormatContext context) {
    Scratch scratch = Scratch.borrow();
    try {
      GraphReader in = GraphReader.obtain(readers, (Call) context, scratch, bytes, offset, length);
      Object root = read(in);
      in.finish(true);
      return root;
    } finally {
      scratch.giveBack();
    }
  }

  @Override
  public @Nullable Object read(InputStream stream, FormatContext context) throws IOException {
    Scratch scratch = Scratch.borrow();
    try {
      byte[] buffer = scratch.buffer(ByteWriter.STREAM_BUFFER_SIZE);
      GraphReader in = new GraphReader(readers, (Call) context, scratch, buffer, 0, 0);
      in.pullFrom(stream);
      Object root = read(in);
      in.finish(false);
      return root;
    } catch (StreamFailure e) {
      throw e.getCause();
    } finally {
      scratch.giveBack();
    }
  }

  private static @Nullable Object read(GraphReader in) {
    Object root = in.readRoot();
    if (in.hookState != null) {
      ReadState.validate(in);
    }
    return root;
  }

  /** What writes, reads: for the few shapes where only the reader can tell, ask it. */
  private void tryReading(byte[] bytes, int offset, GraphWriter written, Scratch scratch) {
    Call call = written.call();
    ClassLoader loader = TrialLoader.over(written.objectsSoFar(), call.classLoader());
    try {
      GraphReader trial =
          new GraphReader(
              readers, freshCall(call, loader), scratch, bytes, offset, bytes.length - offset);
      Object unused = read(trial);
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

  private static Call freshCall(Call call, ClassLoader loader) {
    return new Call(call.settings(), loader, Object.class, null);
  }
}
