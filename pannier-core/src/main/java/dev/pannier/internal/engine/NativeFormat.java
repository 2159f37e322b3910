package dev.pannier.internal.engine;

import dev.pannier.PostInitializable;
import dev.pannier.ReadListener;
import dev.pannier.internal.Settings;
import dev.pannier.internal.engine.bytes.ByteWriter;
import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.engine.bytes.Scratch;
import dev.pannier.internal.engine.bytes.StreamFailure;
import dev.pannier.internal.engine.bytes.Streams;
import dev.pannier.internal.engine.graph.CanonicalWriter;
import dev.pannier.internal.engine.graph.GraphReader;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.hooks.ReadState;
import dev.pannier.internal.guard.Call;
import dev.pannier.internal.guard.Damage;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entry points of the native engine, for one serializer. As a {@link Format} it serves messages
 * that are compressed or checksummed. Plain ones come here directly, header and all.
 */
public final class NativeFormat implements Format {
  private static final int NO_HEADER = 0;
  private static final byte[] NO_BYTES = {};

  /** What a direct read returns for a root that has yet to be handed its context. */
  public record Uninitialized(PostInitializable root) {}

  /** What a direct read returns for a stream with another header: the bytes that it has taken. */
  @SuppressWarnings("ArrayRecordComponent")
  public record OtherMessage(byte[] start) {}

  private final Settings settings;
  private final Writers writers;
  private final Readers readers;
  private final boolean canonical;

  /** Whether the limits are such that no scalar message can pass them. */
  private final boolean scalarsFit;

  public NativeFormat(Settings settings, boolean canonical) {
    this.settings = settings;
    this.canonical = canonical;
    this.scalarsFit =
        settings.limits().maxMessageSize() >= ScalarMessages.MAX_SIZE
            && settings.limits().maxAllocation() >= 2L * ScalarMessages.MAX_SIZE;

    this.writers = new Writers(settings);
    this.readers = new Readers(settings);
  }

  /** Returns the whole message. The header is three bytes, the first lowest. */
  public byte[] toBytes(@Nullable Object value, int header, ClassLoader loader) {
    byte[] scalar = scalarsFit ? ScalarMessages.write(value, header) : null;
    return scalar != null ? scalar : graphToBytes(value, header, loader);
  }

  private byte[] graphToBytes(@Nullable Object value, int header, ClassLoader loader) {
    Scratch scratch = Scratch.borrow();
    try {
      GraphWriter out = write(value, header, null, loader, scratch);
      byte[] bytes = out.toByteArray();
      if (out.needsTrial()) {
        Trial.run(readers, out, bytes, out.headerLength());
      }
      out.finish();
      return bytes;
    } finally {
      scratch.giveBack();
    }
  }

  /** Writes the whole message, and throws what the stream throws as a {@link StreamFailure}. */
  public void toStream(@Nullable Object value, int header, OutputStream sink, ClassLoader loader) {
    byte[] scalar = scalarsFit && header != NO_HEADER ? ScalarMessages.write(value, header) : null;
    if (scalar != null) {
      Streams.write(sink, scalar, scalar.length);
      return;
    }
    Scratch scratch = Scratch.borrow();
    try {
      GraphWriter out = write(value, header, sink, loader, scratch);
      // The last bytes are still here, so a value that fails its trial leaves no whole message.
      if (out.needsTrial()) {
        byte[] unused = graphToBytes(value, NO_HEADER, loader);
      }
      out.flush();
      out.finish();
    } finally {
      scratch.giveBack();
    }
  }

  @Override
  public void write(@Nullable Object value, OutputStream sink, FormatContext context) {
    toStream(value, NO_HEADER, sink, context.classLoader());
  }

  private GraphWriter write(
      @Nullable Object value,
      int header,
      @Nullable OutputStream sink,
      ClassLoader loader,
      Scratch scratch) {
    GraphWriter out =
        canonical
            ? CanonicalWriter.create(
                writers, new Call(settings, loader, Object.class, null), scratch)
            : GraphWriter.obtain(writers, settings, loader, scratch);
    out.start(header, sink);
    out.writeRoot(value);
    return out;
  }

  /** Reads a message whose header the caller has checked. */
  public @Nullable Object fromBytes(
      byte[] message, ClassLoader loader, Class<?> type, @Nullable ReadListener listener) {
    Object scalar = scalarsFit ? ScalarMessages.read(message, message.length) : null;
    if (scalar != null) {
      return scalar;
    }
    Scratch scratch = Scratch.borrow();
    try {
      GraphReader in = GraphReader.obtain(readers, settings, loader, type, listener, scratch);
      in.restart(message, ByteWriter.HEADER_LENGTH, message.length - ByteWriter.HEADER_LENGTH);
      return readDirectly(in);
    } finally {
      scratch.giveBack();
    }
  }

  /** Reads a message, and throws what the stream throws as a {@link StreamFailure}. */
  public @Nullable Object fromStream(
      InputStream stream, int header, ClassLoader loader, Class<?> type) {
    Scratch scratch = Scratch.borrow();
    try {
      byte[] buffer = scratch.buffer();
      int received = Streams.read(stream, buffer, 0, buffer.length);
      if (received < ByteWriter.HEADER_LENGTH || (Bytes.getInt(buffer, 0) & 0xFFFFFF) != header) {
        return new OtherMessage(Arrays.copyOf(buffer, Math.max(received, 0)));
      }
      Object scalar = scalarsFit ? ScalarMessages.read(buffer, received) : null;
      if (scalar != null) {
        if (Streams.hasMore(stream)) {
          throw Damage.trailingBytes();
        }
        return scalar;
      }
      GraphReader in = GraphReader.obtain(readers, settings, loader, type, null, scratch);
      in.restart(buffer, ByteWriter.HEADER_LENGTH, received - ByteWriter.HEADER_LENGTH);
      in.pullFrom(stream, scratch);
      return readDirectly(in);
    } finally {
      scratch.giveBack();
    }
  }

  @Override
  public @Nullable Object read(byte[] bytes, int offset, int length, FormatContext context) {
    return readBody(bytes, offset, length, null, (Call) context);
  }

  @Override
  public @Nullable Object read(InputStream stream, FormatContext context) {
    return readBody(NO_BYTES, 0, 0, stream, (Call) context);
  }

  private @Nullable Object readBody(
      byte[] bytes, int offset, int length, @Nullable InputStream rest, Call call) {
    Scratch scratch = Scratch.borrow();
    try {
      GraphReader in =
          GraphReader.obtain(
              readers, settings, call.classLoader(), call.expectedType(), call.listener(), scratch);
      in.restart(bytes, offset, length);
      if (rest != null) {
        in.pullFrom(rest, scratch);
      }
      Object root = readGraph(in);
      in.finish();
      return root;
    } finally {
      scratch.giveBack();
    }
  }

  private static @Nullable Object readDirectly(GraphReader in) {
    in.checkMessageSize();
    Object root = readGraph(in);
    in.finish();
    return !in.isRootPlain() && root instanceof PostInitializable waiting
        ? new Uninitialized(waiting)
        : root;
  }

  static @Nullable Object readGraph(GraphReader in) {
    Object root = in.readRoot();
    if (in.hookState != null) {
      ReadState.validate(in);
    }
    return root;
  }
}
