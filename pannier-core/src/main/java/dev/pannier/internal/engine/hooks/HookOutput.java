package dev.pannier.internal.engine.hooks;

import dev.pannier.SerializationException;
import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.engine.codegen.FieldsWriter;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.UnwritableException;
import dev.pannier.internal.engine.model.Access;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.schema.Tags;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotActiveException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the hooks and codecs of one message write to. Each call of one makes a frame. */
final class HookOutput extends ObjectOutputStream {
  static final int MAX_BLOCK = 1024;

  /** The layer of an object whose {@code writeObject} is running. */
  static final class Fields {
    private final Object object;
    private final LayerModel layer;
    private final int index;
    private final FieldsWriter writer;
    private @Nullable PutFields putFields;
    private boolean written;

    Fields(Object object, LayerModel layer, int index, FieldsWriter writer) {
      this.object = object;
      this.layer = layer;
      this.index = index;
      this.writer = writer;
    }
  }

  private final GraphWriter out;
  private final byte[] block;
  private int blockSize;
  private @Nullable Fields fields;
  private int openFrames;

  /** A hook that swallows a failure must not get a half-written value accepted. */
  private @Nullable Throwable failure;

  private HookOutput(GraphWriter out) throws IOException {
    this.out = out;
    this.block = IdleStreams.of(out.scratch()).block();
  }

  static HookOutput of(GraphWriter out) {
    WriteState state = WriteState.of(out);
    if (state.hooks == null) {
      try {
        state.hooks = new HookOutput(out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return state.hooks;
  }

  /** Starts a frame. Pass the result to {@link #leave}, whether or not the hook succeeds. */
  @Nullable Fields enter(@Nullable Fields inner) {
    Fields outer = fields;
    fields = inner;
    openFrames++;
    return outer;
  }

  /** Ends the frame of a hook that has returned. */
  void finish() throws IOException {
    endBlock();
    if (fields != null
        && !fields.written
        && fields.layer.readObject() == null
        && !fields.layer.fields().isEmpty()) {
      throw new SerializationException(
          "writeObject of "
              + fields.layer.type().getName()
              + " leaves out its fields, and no readObject restores them. Call defaultWriteObject,"
              + " or make them transient");
    }
    out.writeByte(Tags.END);
  }

  void leave(@Nullable Fields outer) {
    fields = outer;
    openFrames--;
    blockSize = 0;
    failure = null;
  }

  // Objects

  @Override
  protected void writeObjectOverride(@Nullable Object value) throws IOException {
    TypeWriter writer = writerFor(value);
    try {
      // Not through writeValue: every frame on the stack costs depth.
      if (writer != null && value != null) {
        writer.write(out, value);
      } else {
        out.writeNull();
      }
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public void writeUnshared(@Nullable Object value) throws IOException {
    writerFor(value);
    try {
      out.writeUnshared(value);
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  private @Nullable TypeWriter writerFor(@Nullable Object value) throws IOException {
    endBlock();
    try {
      return value == null ? null : out.writerFor(value);
    } catch (UnwritableException e) {
      // Nothing is written yet, so the hook may catch this and go on, as it may in Java.
      throw (IOException) new NotSerializableException(e.getMessage()).initCause(e);
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  // Fields

  @Override
  public void defaultWriteObject() throws IOException {
    Fields active = activeFields();
    if (!active.layer.isFullyBound()) {
      throw new InvalidClassException(
          active.layer.type().getName(), "serialPersistentFields names a field that it lacks");
    }
    endBlock();
    try {
      active.written = true;
      out.writeByte(Tags.FIELDS);
      active.writer.writeLayer(out, active.object, active.index);
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public PutField putFields() throws IOException {
    Fields active = activeFields();
    if (active.putFields == null) {
      active.putFields = new PutFields(active.layer);
    }
    return active.putFields;
  }

  @Override
  public void writeFields() throws IOException {
    Fields active = activeFields();
    PutFields putFields = active.putFields;
    if (putFields == null) {
      throw new NotActiveException("no current PutField object");
    }
    endBlock();
    try {
      active.written = true;
      out.writeByte(Tags.FIELDS);
      putFields.writeTo(out);
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  private Fields activeFields() throws NotActiveException {
    if (fields == null) {
      throw new NotActiveException("not in a call to writeObject");
    }
    return fields;
  }

  // Bytes

  @Override
  public void write(int value) throws IOException {
    block[reserve(1)] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length > MAX_BLOCK) {
      endBlock();
      writeBlock(bytes, offset, length);
    } else {
      System.arraycopy(bytes, offset, block, reserve(length), length);
    }
  }

  private int reserve(int size) throws IOException {
    if (blockSize + size > MAX_BLOCK || openFrames == 0) {
      endBlock();
    }
    int at = blockSize;
    blockSize = at + size;
    return at;
  }

  private void endBlock() throws IOException {
    if (failure != null) {
      throw Access.unchecked(failure);
    }
    if (openFrames == 0) {
      throw new NotActiveException("the stream was kept after the hook returned");
    }
    if (blockSize > 0) {
      writeBlock(block, 0, blockSize);
      blockSize = 0;
    }
  }

  private void writeBlock(byte[] bytes, int offset, int length) {
    try {
      out.writeCount(Tags.BLOCK, length);
      out.writeElements(bytes, offset, length, 1);
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public void writeBoolean(boolean value) throws IOException {
    write(value ? 1 : 0);
  }

  @Override
  public void writeByte(int value) throws IOException {
    write(value);
  }

  @Override
  public void writeShort(int value) throws IOException {
    Bytes.putShort(block, reserve(Short.BYTES), Short.reverseBytes((short) value));
  }

  @Override
  public void writeChar(int value) throws IOException {
    writeShort(value);
  }

  @Override
  public void writeInt(int value) throws IOException {
    Bytes.putInt(block, reserve(Integer.BYTES), Integer.reverseBytes(value));
  }

  @Override
  public void writeLong(long value) throws IOException {
    Bytes.putLong(block, reserve(Long.BYTES), Long.reverseBytes(value));
  }

  @Override
  public void writeFloat(float value) throws IOException {
    writeInt(Float.floatToIntBits(value));
  }

  @Override
  public void writeDouble(double value) throws IOException {
    writeLong(Double.doubleToLongBits(value));
  }

  @Override
  public void writeBytes(String text) throws IOException {
    new DataOutputStream(this).writeBytes(text);
  }

  @Override
  public void writeChars(String text) throws IOException {
    new DataOutputStream(this).writeChars(text);
  }

  @Override
  @SuppressWarnings("deprecation") // The one way to copy a string's bytes with no allocation.
  public void writeUTF(String text) throws IOException {
    int length = text.length();
    if (length > MAX_BLOCK || !takesOneByteEach(text)) {
      new DataOutputStream(this).writeUTF(text);
      return;
    }
    writeShort(length);
    text.getBytes(0, length, block, reserve(length));
  }

  /** Modified UTF-8 gives NUL two bytes. */
  private static boolean takesOneByteEach(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == 0 || text.charAt(i) > 0x7F) {
        return false;
      }
    }
    return true;
  }

  // The stream belongs to the message, not to the hook.

  @Override
  public void reset() throws IOException {
    throw new IOException("stream active");
  }

  @Override
  public void useProtocolVersion(int version) {
    throw new IllegalStateException("stream non-empty");
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
