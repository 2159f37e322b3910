package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.graph.FailurePath;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.model.ClassModel;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.schema.Tags;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the frame of an exception whose only closed fields are those of {@link Throwable}, as
 * plain values. No method tells whether a cause can still be set, or the trace, or a suppressed
 * one; and {@code getMessage} may be overridden. So the JDK's stream shows the fields, in the order
 * of the serial form: cause, message, trace, suppressed. Its bytes are only counted.
 */
final class ThrowableOutput extends ObjectOutputStream {
  static final int CAUSE_UNSET = 1;
  static final int SUPPRESSES = 2;

  /**
   * Two bytes close the descriptors, and the cause and the message take one each, if not itself.
   */
  private static final int USUAL_BYTES_BEFORE_TRACE = 4;

  private final Counter counter;
  private @Nullable Object subject;
  private @Nullable Object cause;
  private @Nullable String message;
  private StackTraceElement @Nullable [] trace;
  private int modes;

  private static final class Counter extends OutputStream {
    int count;

    @Override
    public void write(int value) {
      count++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      count += length;
    }
  }

  private ThrowableOutput(Counter counter) throws IOException {
    super(counter);
    this.counter = counter;
    enableReplaceObject(true);
  }

  /** Returns whether the JDK's stream runs no hook for the class but those of {@link Throwable}. */
  static boolean isPlain(ClassModel model) {
    boolean plain = Throwable.class.isAssignableFrom(model.type()) && model.repeatsOwnLayers();
    for (LayerModel layer : model.layers()) {
      plain &= !layer.isJdk() || layer.type() == Throwable.class || !layer.hasHooks();
    }
    return plain;
  }

  /** Writes nothing and returns false if the stream does not show the true cause. */
  static boolean writeFrame(GraphWriter out, Throwable thrown) {
    if (!Accessors.areTheJdks(thrown)) {
      return false;
    }
    ThrowableOutput shown = show(IdleStreams.of(out.scratch()), thrown);
    // The stream serves the next exception before this one is written.
    Object cause = shown.cause;
    StackTraceElement[] trace = shown.trace;
    if (cause != thrown.getCause()) {
      return false;
    }
    out.writeShort(Tags.BYTE | shown.modes << Byte.SIZE);
    out.writeString(shown.message);
    write(out, trace, ".stackTrace");
    write(out, cause, ".cause");
    for (Throwable suppressed : thrown.getSuppressed()) {
      write(out, suppressed, ".suppressed");
    }
    out.writeByte(Tags.END);
    return true;
  }

  private static void write(GraphWriter out, @Nullable Object value, String step) {
    try {
      out.writeValue(value);
    } catch (RuntimeException e) {
      throw out.trace(e, step);
    }
  }

  private static ThrowableOutput show(IdleStreams idle, Throwable thrown) {
    try {
      ThrowableOutput stream =
          idle.throwableOutput != null ? idle.throwableOutput : new ThrowableOutput(new Counter());
      idle.throwableOutput = null;
      stream.subject = null;
      stream.cause = null;
      stream.message = null;
      stream.trace = null;
      stream.writeObject(thrown);
      stream.reset();
      idle.throwableOutput = stream;
      return stream;
    } catch (Throwable e) {
      throw FailurePath.thrownBy("writeObject", thrown.getClass(), e);
    }
  }

  @Override
  protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
    if (trace == null && descriptor.forClass() == Throwable.class) {
      int unused = bytesSinceLastAsked();
    }
  }

  @Override
  protected @Nullable Object replaceObject(@Nullable Object object) throws IOException {
    if (subject == null) {
      subject = object;
      return object;
    }
    if (trace != null) {
      // Straight after the trace's own byte, or else it is a field of a subclass.
      flush();
      modes |= counter.count == 1 ? SUPPRESSES : 0;
    } else if (object instanceof StackTraceElement[] frames) {
      trace = frames;
      modes = bytesSinceLastAsked() > USUAL_BYTES_BEFORE_TRACE ? CAUSE_UNSET : 0;
    } else if (object instanceof String text) {
      message = text;
    } else {
      cause = object;
    }
    return null;
  }

  private int bytesSinceLastAsked() throws IOException {
    flush();
    int count = counter.count;
    counter.count = 0;
    return count;
  }
}
