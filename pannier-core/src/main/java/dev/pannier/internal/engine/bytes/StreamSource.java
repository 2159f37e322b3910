package dev.pannier.internal.engine.bytes;

import dev.pannier.internal.guard.Damage;
import dev.pannier.internal.guard.LimitErrors;
import java.io.InputStream;
import java.util.Arrays;

/** Refills a reader's buffer from a stream, and keeps a copy of the parts that it is told to. */
final class StreamSource {
  private static final byte[] NOTHING = {};
  private static final int NOT_KEEPING = -1;

  private final InputStream stream;
  private final Scratch scratch;
  private long total;
  byte[] kept = NOTHING;
  int keptSize;
  private int keepFrom = NOT_KEEPING;

  StreamSource(InputStream stream, Scratch scratch, int received) {
    this.stream = stream;
    this.scratch = scratch;
    this.total = received;
  }

  /** Reads until the buffer has {@code size} unread bytes. It grows only once it is full. */
  void fill(ByteReader in, int size) {
    if (keepFrom != NOT_KEEPING) {
      saveKept(in);
      keepFrom = 0;
    }
    byte[] used = in.buffer;
    if (used.length < ByteWriter.STREAM_BUFFER_SIZE) {
      in.buffer = scratch.buffer(ByteWriter.STREAM_BUFFER_SIZE);
    }
    System.arraycopy(used, in.position, in.buffer, 0, in.limit - in.position);
    in.limit -= in.position;
    in.position = 0;
    while (in.limit < size) {
      if (in.limit == in.buffer.length) {
        int larger = (int) Math.min(size, 2L * in.limit);
        in.charge(larger - in.limit);
        in.buffer = Arrays.copyOf(in.buffer, larger);
      }
      int wanted =
          Math.min(in.buffer.length, Math.max(size, ByteWriter.STREAM_BUFFER_SIZE)) - in.limit;
      int received = Streams.read(stream, in.buffer, in.limit, wanted);
      if (received < 0) {
        throw Damage.cut();
      }
      total += received;
      LimitErrors.checkMessageSize(total, in.limits);
      in.limit += received;
      in.credit += received;
    }
  }

  boolean hasMore() {
    return Streams.hasMore(stream);
  }

  void keep(ByteReader in, boolean keep) {
    if (!keep) {
      saveKept(in);
    }
    keepFrom = keep ? in.position : NOT_KEEPING;
  }

  int keptOffset(ByteReader in) {
    return keptSize + in.position - keepFrom;
  }

  private void saveKept(ByteReader in) {
    int size = in.position - keepFrom;
    if (size > kept.length - keptSize) {
      int larger = Math.toIntExact(Math.max((long) keptSize + size, kept.length * 3L / 2));
      in.charge(larger - kept.length);
      kept = Arrays.copyOf(kept, larger);
    }
    System.arraycopy(in.buffer, keepFrom, kept, keptSize, size);
    keptSize += size;
  }
}
