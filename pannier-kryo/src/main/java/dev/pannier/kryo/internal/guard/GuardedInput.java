package dev.pannier.kryo.internal.guard;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import dev.pannier.SerializationException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * An input that trusts no length before its bytes are there. Each call has a new one, since Kryo's
 * buffer of characters would otherwise carry text from one message into the next.
 */
public final class GuardedInput extends Input {
  private static final int STREAM_BUFFER_SIZE = 4096;

  /**
   * From a stream, a length of up to this many bytes is proved in full by reading ahead. Of a
   * longer one, an eighth is, so that a large array is not held twice.
   */
  private static final int PROVED_IN_FULL = 64 * 1024;

  private static final int STRING_OVERHEAD = 40;
  private static final int MAX_VAR_INT_LENGTH = 5;

  private final Guard guard;
  private long claimedElements;
  private int chargedChars;
  private @Nullable IOException streamFailure;

  public GuardedInput(byte[] bytes, int offset, int length, Guard guard) {
    super(bytes, offset, length);
    this.guard = guard;
    this.total = -offset;
  }

  public GuardedInput(InputStream in, Guard guard) {
    super(in, STREAM_BUFFER_SIZE);
    this.guard = guard;
  }

  Guard guard() {
    return guard;
  }

  void rethrowStreamFailure() throws IOException {
    if (streamFailure != null) {
      throw streamFailure;
    }
  }

  @Override
  protected int fill(byte[] into, int offset, int count) {
    try {
      return inputStream == null ? -1 : inputStream.read(into, offset, count);
    } catch (IOException e) {
      throw streamFailed(e);
    } catch (SerializationException e) {
      throw guard.fail(e);
    }
  }

  @Override
  protected int require(int required) {
    int remaining = limit - position;
    return remaining >= required ? remaining : refill(required);
  }

  private int refill(int required) {
    // An ASCII string has no length, and Kryo doubles its buffer until it finds the end.
    if (chars.length > chargedChars) {
      guard.chargeAllocation((long) Character.BYTES * (chars.length - chargedChars));
      chargedChars = chars.length;
    }
    if (!readAhead(required)) {
      throw cut();
    }
    return limit - position;
  }

  /** Most counts, classes and references take one byte, and this much is inlined. */
  @Override
  public int readVarInt(boolean optimizePositive) {
    if (optimizePositive && position < limit && buffer[position] >= 0) {
      return buffer[position++];
    }
    return super.readVarInt(optimizePositive);
  }

  /** Kryo's chunked input takes the end of the stream for the end of a field, and goes on. */
  @Override
  public int read() {
    return readByteUnsigned();
  }

  @Override
  public int read(byte[] into, int offset, int count) {
    int taken = count == 0 ? 0 : Math.min(count, require(1));
    readBytes(into, offset, taken);
    return taken;
  }

  @Override
  public int validateArrayLength(int length, int bytesPerElement) {
    long bytes = (long) checkSign(length) * bytesPerElement;
    prove(bytes);
    guard.chargeAllocation(bytes);
    return length;
  }

  /** Kryo's collection serializers take the result as a capacity, and grow from there. */
  @Override
  public int clampSize(int size) {
    // A list of nulls takes no bytes in Kryo's encoding, so only the budget can bound it.
    guard.chargeAllocation(24L * checkSign(size));
    return Math.min(size, 256);
  }

  /**
   * Checks the length of a sequence whose elements take a byte or more each. Lengths add up, so
   * sequences inside each other cannot all lay claim to the same bytes.
   */
  void claimElements(int count) {
    claimedElements += checkSign(count);
    prove(Math.max(count, claimedElements - total()));
  }

  /** Returns a bound on the bytes that are left, for inputs that Kryo stacks on this one. */
  int boundOfRemaining() {
    return inputStream != null
        ? (int) Math.min(Integer.MAX_VALUE, guard.context().limits().maxAllocation() / 8)
        : limit - position;
  }

  /** Returns whether more bytes can be had without waiting, as on a socket they may never come. */
  public boolean hasArrivedBytes() {
    try {
      return available() > 0 && readAhead(1);
    } catch (IOException e) {
      throw streamFailed(e);
    }
  }

  /** Kryo's own waits for five bytes, even if the message ends sooner. */
  @Override
  public boolean canReadVarInt() {
    for (int length = 1; readAhead(length); length++) {
      if (length == MAX_VAR_INT_LENGTH || buffer[position + length - 1] >= 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int[] readInts(int length, boolean optimizePositive) {
    reserveVariableLength(length, Integer.BYTES);
    return super.readInts(length, optimizePositive);
  }

  @Override
  public long[] readLongs(int length, boolean optimizePositive) {
    reserveVariableLength(length, Long.BYTES);
    return super.readLongs(length, optimizePositive);
  }

  /** Kryo validates these at their least stored size, a byte, which is not their size in memory. */
  private void reserveVariableLength(int length, int bytesInMemory) {
    prove(checkSign(length));
    guard.chargeAllocation((bytesInMemory - 1L) * length);
  }

  @Override
  public @Nullable String readString() {
    String value;
    try {
      value = super.readString();
    } catch (IndexOutOfBoundsException e) {
      throw guard.fail(Failures.damaged("it holds a negative length", e));
    }
    guard.chargeAllocation(value == null ? 0 : STRING_OVERHEAD + value.length());
    return value;
  }

  private int checkSign(int length) {
    if (length < 0) {
      throw guard.fail(Failures.damaged("it holds a negative length"));
    }
    return length;
  }

  private void prove(long bytes) {
    if (bytes > limit - position) {
      boolean inFull = inputStream == null || bytes <= PROVED_IN_FULL;
      if (!readAhead(inFull ? bytes : Math.max(PROVED_IN_FULL, bytes / 8))) {
        throw cut();
      }
    }
  }

  /** Buffers {@code bytes} bytes, growing only as they arrive. Returns false if they run out. */
  private boolean readAhead(long bytes) {
    while (limit - position < bytes) {
      if (inputStream == null) {
        return false;
      }
      if (limit == capacity) {
        makeRoom();
      }
      int count = fill(buffer, limit, capacity - limit);
      if (count < 0) {
        return false;
      }
      limit += count;
    }
    return true;
  }

  private void makeRoom() {
    int remaining = limit - position;
    byte[] old = buffer;
    if (remaining > capacity / 2) {
      guard.chargeAllocation(capacity);
      capacity = Math.multiplyExact(capacity, 2);
      buffer = new byte[capacity];
    }
    System.arraycopy(old, position, buffer, 0, remaining);
    total += position;
    position = 0;
    limit = remaining;
  }

  private KryoException streamFailed(IOException e) {
    streamFailure = e;
    return new KryoException(e);
  }

  private SerializationException cut() {
    return guard.fail(Failures.damaged("it ends too soon"));
  }
}
