package dev.pannier.internal.engine.hooks;

import dev.pannier.internal.engine.bytes.Bytes;
import dev.pannier.internal.engine.graph.GraphReader;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotActiveException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputFilter.FilterInfo;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the hooks and codecs of one message read from. It reads the frame of the running one. */
final class HookInput extends ObjectInputStream {
  private final GraphReader in;

  @Nullable HookFrame frame;

  private HookInput(GraphReader in) throws IOException {
    this.in = in;
  }

  static HookInput of(GraphReader in, boolean guarded) throws IOException {
    ReadState state = ReadState.of(in);
    if (!guarded) {
      if (state.hooks == null) {
        state.hooks = new HookInput(in);
      }
      return state.hooks;
    }
    if (state.guardedHooks == null) {
      HookInput stream = new HookInput(in);
      stream.setObjectInputFilter(stream.new Filter());
      state.guardedHooks = stream;
    }
    return state.guardedHooks;
  }

  private final class Filter implements ObjectInputFilter {
    @Override
    public Status checkInput(FilterInfo info) {
      JdkGuard guard = frame == null ? null : frame.guard();
      return guard == null ? Status.REJECTED : guard.checkInput(info);
    }
  }

  private HookFrame frame() throws NotActiveException {
    if (frame == null) {
      throw new NotActiveException("the stream was kept after the hook returned");
    }
    return frame;
  }

  @Override
  protected @Nullable Object readObjectOverride() throws IOException {
    HookFrame active = frame();
    active.beforeObject();
    // Here and below, the reading itself is not left to the frame: each call on the stack costs
    // depth.
    try {
      return active.handOver(in.nextReader().read(in));
    } catch (RuntimeException | Error e) {
      active.failure = e;
      throw e;
    }
  }

  @Override
  public @Nullable Object readUnshared() throws IOException {
    if (frame().isReferenceNext()) {
      throw new InvalidObjectException("cannot read back reference as unshared");
    }
    return readObjectOverride();
  }

  @Override
  public void registerValidation(ObjectInputValidation validation, int priority)
      throws InvalidObjectException {
    if (validation == null) {
      throw new InvalidObjectException("null callback");
    }
    ReadState.of(in).addValidation(validation, priority);
  }

  @Override
  public void defaultReadObject() throws IOException {
    HookFrame active = frame();
    HookFrame.Fields fields = active.beforeFields();
    try {
      if (fields != null) {
        fields.reader().readLayer(in, fields.object(), fields.index());
        active.afterFields();
      }
    } catch (RuntimeException | Error e) {
      active.failure = e;
      throw e;
    }
  }

  @Override
  public GetField readFields() throws IOException {
    return frame().readFields();
  }

  @Override
  public int read() throws IOException {
    return frame().read();
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    return frame().read(bytes, offset, length);
  }

  @Override
  public int available() throws IOException {
    return frame().available();
  }

  @Override
  public boolean readBoolean() throws IOException {
    return readByte() != 0;
  }

  @Override
  public byte readByte() throws IOException {
    return (byte) readUnsignedByte();
  }

  @Override
  public int readUnsignedByte() throws IOException {
    return (int) frame().readNumber(Byte.BYTES);
  }

  @Override
  public char readChar() throws IOException {
    return (char) readUnsignedShort();
  }

  @Override
  public short readShort() throws IOException {
    return (short) readUnsignedShort();
  }

  @Override
  public int readUnsignedShort() throws IOException {
    return (int) frame().readNumber(Short.BYTES);
  }

  @Override
  public int readInt() throws IOException {
    return (int) frame().readNumber(Integer.BYTES);
  }

  @Override
  public long readLong() throws IOException {
    return frame().readNumber(Long.BYTES);
  }

  @Override
  public float readFloat() throws IOException {
    return Float.intBitsToFloat(readInt());
  }

  @Override
  public double readDouble() throws IOException {
    return Double.longBitsToDouble(readLong());
  }

  @Override
  public String readUTF() throws IOException {
    int length = readUnsignedShort();
    String ascii = frame().readIfAscii(length);
    if (ascii != null) {
      return ascii;
    }
    byte[] encoded = new byte[Short.BYTES + length];
    Bytes.putShort(encoded, 0, Short.reverseBytes((short) length));
    readFully(encoded, Short.BYTES, length);
    return new DataInputStream(new ByteArrayInputStream(encoded)).readUTF();
  }

  @Override
  @SuppressWarnings("deprecation")
  public @Nullable String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    int next = read();
    for (; next >= 0 && next != '\n' && next != '\r'; next = read()) {
      line.append((char) next);
    }
    if (next == '\r') {
      frame().skipIfNext('\n');
    }
    return next < 0 && line.isEmpty() ? null : line.toString();
  }

  @Override
  public void readFully(byte[] bytes) throws IOException {
    readFully(bytes, 0, bytes.length);
  }

  @Override
  public void readFully(byte[] bytes, int offset, int length) throws IOException {
    if (readNBytes(bytes, offset, length) < length) {
      throw new EOFException();
    }
  }

  @Override
  public int skipBytes(int count) throws IOException {
    return (int) skip(count);
  }

  /** The stream belongs to the message, not to the hook. */
  @Override
  public void close() {}
}
