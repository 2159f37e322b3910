package dev.pannier.internal.engine.hooks;

import dev.pannier.SerializationException;
import dev.pannier.internal.engine.codegen.FieldsWriter;
import dev.pannier.internal.engine.graph.GraphWriter;
import dev.pannier.internal.engine.graph.TypeWriter;
import dev.pannier.internal.engine.graph.UnwritableException;
import dev.pannier.internal.engine.model.LayerModel;
import dev.pannier.internal.engine.schema.Tags;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotActiveException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one call of a hook or codec writes to. It makes one frame of the message. */
final class HookOutput extends ObjectOutputStream {
  private static final int MAX_BLOCK = 1024;
  private static final byte[] NO_BYTES = {};

  /** The layer of an object whose {@code writeObject} is running. */
  record Fields(Object object, LayerModel layer, int index, FieldsWriter writer) {}

  private final GraphWriter out;
  private final @Nullable Fields fields;
  private @Nullable PutFields putFields;
  private @Nullable DataOutputStream data;
  private byte[] block = NO_BYTES;
  private int blockSize;
  private boolean finished;
  private boolean wroteFields;

  /** A hook that swallows a failure must not get a half-written value accepted. */
  private @Nullable RuntimeException failure;

  HookOutput(GraphWriter out, @Nullable Fields fields) throws IOException {
    this.out = out;
    this.fields = fields;
  }

  void finish() throws IOException {
    endBlock();
    if (fields != null
        && !wroteFields
        && fields.layer.readObject() == null
        && !fields.layer.fields().isEmpty()) {
      throw new SerializationException(
          "writeObject of "
              + fields.layer.type().getName()
              + " leaves out its fields, and no readObject restores them. Call defaultWriteObject,"
              + " or make them transient");
    }
    out.writeByte(Tags.END);
    finished = true;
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
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  @Override
  public void writeUnshared(@Nullable Object value) throws IOException {
    writerFor(value);
    try {
      out.writeUnshared(value);
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  private @Nullable TypeWriter writerFor(@Nullable Object value) throws IOException {
    endBlock();
    try {
      return value == null ? null : out.writerFor(value);
    } catch (UnwritableException e) {
      // Nothing is written yet, so the hook may catch this and go on, as it may in Java.
      throw (IOException) new NotSerializableException(e.getMessage()).initCause(e);
    } catch (RuntimeException e) {
      throw failed(e);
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
      wroteFields = true;
      out.writeByte(Tags.FIELDS);
      active.writer.writeLayer(out, active.object, active.index);
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  @Override
  public PutField putFields() throws IOException {
    if (putFields == null) {
      putFields = new PutFields(activeFields().layer);
    }
    return putFields;
  }

  @Override
  public void writeFields() throws IOException {
    if (putFields == null) {
      throw new NotActiveException("no current PutField object");
    }
    endBlock();
    try {
      wroteFields = true;
      out.writeByte(Tags.FIELDS);
      putFields.writeTo(out);
    } catch (RuntimeException e) {
      throw failed(e);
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
    makeRoom(1);
    block[blockSize++] = (byte) value;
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
      makeRoom(length);
      System.arraycopy(bytes, offset, block, blockSize, length);
      blockSize += length;
    }
  }

  private void makeRoom(int size) throws IOException {
    if (blockSize + size > MAX_BLOCK || finished) {
      endBlock();
    }
    if (blockSize + size > block.length) {
      block = Arrays.copyOf(block, Math.max(32, 2 * (blockSize + size)));
    }
  }

  private void endBlock() throws IOException {
    if (failure != null) {
      throw failure;
    }
    if (finished) {
      throw new NotActiveException("the stream was kept after the hook returned");
    }
    if (blockSize > 0) {
      writeBlock(block, 0, blockSize);
      blockSize = 0;
    }
  }

  private void writeBlock(byte[] bytes, int offset, int length) {
    try {
      out.writeByte(Tags.BLOCK);
      out.writeCount(length);
      out.writeElements(bytes, offset, length, 1);
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  private RuntimeException failed(RuntimeException e) {
    failure = e;
    return e;
  }

  private DataOutputStream data() {
    if (data == null) {
      data = new DataOutputStream(this);
    }
    return data;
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
    data().writeShort(value);
  }

  @Override
  public void writeChar(int value) throws IOException {
    data().writeChar(value);
  }

  @Override
  public void writeInt(int value) throws IOException {
    data().writeInt(value);
  }

  @Override
  public void writeLong(long value) throws IOException {
    data().writeLong(value);
  }

  @Override
  public void writeFloat(float value) throws IOException {
    data().writeFloat(value);
  }

  @Override
  public void writeDouble(double value) throws IOException {
    data().writeDouble(value);
  }

  @Override
  public void writeBytes(String text) throws IOException {
    data().writeBytes(text);
  }

  @Override
  public void writeChars(String text) throws IOException {
    data().writeChars(text);
  }

  @Override
  public void writeUTF(String text) throws IOException {
    data().writeUTF(text);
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
