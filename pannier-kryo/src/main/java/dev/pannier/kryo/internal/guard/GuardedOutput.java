package dev.pannier.kryo.internal.guard;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An output that hands each full buffer on, without flushing the stream as Kryo's own does. */
final class GuardedOutput extends Output {
  private static final int BUFFER_SIZE = 8192;

  private @Nullable IOException streamFailure;

  GuardedOutput() {
    super(BUFFER_SIZE);
  }

  /** Most counts, classes and references take one byte, and this much is inlined. */
  @Override
  public int writeVarInt(int value, boolean optimizePositive) {
    if (optimizePositive && value >>> 7 == 0 && position < capacity) {
      buffer[position++] = (byte) value;
      return 1;
    }
    return super.writeVarInt(value, optimizePositive);
  }

  @Override
  public void flush() {
    try {
      outputStream.write(buffer, 0, position);
    } catch (IOException e) {
      streamFailure = e;
      throw new KryoException(e);
    }
    total += position;
    position = 0;
  }

  /** A serializer may close a stream that it stacked on this one; the caller's stays open. */
  @Override
  public void close() {}

  void rethrowStreamFailure() throws IOException {
    if (streamFailure != null) {
      throw streamFailure;
    }
  }
}
