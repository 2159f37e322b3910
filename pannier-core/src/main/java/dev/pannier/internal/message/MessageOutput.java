package dev.pannier.internal.message;

import dev.pannier.SerializationException;
import dev.pannier.internal.guard.LimitErrors;
import dev.pannier.spi.Compression;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import dev.pannier.spi.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The stream that a format writes to. It gathers a block, compresses and checksums it, and adds it
 * to the wire's bytes, which go to the caller's stream or become the caller's array.
 *
 * <p>A block leaves only when a byte beyond it arrives, and the last one only when the format has
 * returned. So a failed write never leaves a whole message behind.
 */
final class MessageOutput extends OutputStream {
  /** Below this, what compression could save is not worth its fixed cost. */
  private static final int MIN_COMPRESSED_SIZE = 128;

  private final Encoding encoding;
  private final Limits limits;
  private final @Nullable OutputStream stream;
  private final PooledBytes wire = new PooledBytes(PooledBytes.WIRE);

  /** The wire itself, if there is nothing to compress or checksum. */
  private final PooledBytes block;

  private @Nullable PooledBytes compressed;
  private @Nullable Compression compression;
  private @Nullable Checksums checksums;
  private @Nullable SerializationException failure;
  private int blockSize = Checksums.MAX_BLOCK;
  private boolean started;
  private long written;

  private MessageOutput(Encoding encoding, Limits limits, @Nullable OutputStream stream) {
    this.encoding = encoding;
    this.limits = limits;
    this.stream = stream;
    if (encoding.isPlain()) {
      block = wire;
      wire.add(encoding.storedHeader, 0, encoding.storedHeader.length);
      blockSize = stream == null ? Integer.MAX_VALUE : blockSize;
    } else {
      block = new PooledBytes(PooledBytes.PLAIN_BLOCK);
    }
  }

  static byte[] toArray(
      @Nullable Object value, Format format, Encoding encoding, FormatContext context)
      throws IOException {
    MessageOutput out = new MessageOutput(encoding, context.limits(), null);
    try {
      out.writeMessage(value, format, context);
      return out.wire.toArray();
    } finally {
      out.release();
    }
  }

  /** Returns the message for a body that a format wrote earlier. */
  static byte[] wrap(byte[] body, Encoding encoding, Limits limits) {
    MessageOutput out = new MessageOutput(encoding, limits, null);
    try {
      out.write(body, 0, body.length);
      out.emit(true);
      return out.wire.toArray();
    } finally {
      out.release();
    }
  }

  static void toStream(
      @Nullable Object value,
      Format format,
      Encoding encoding,
      FormatContext context,
      OutputStream stream)
      throws IOException {
    MessageOutput out = new MessageOutput(encoding, context.limits(), stream);
    try {
      out.writeMessage(value, format, context);
    } finally {
      out.release();
    }
  }

  @Override
  public void write(int b) {
    count(1);
    if (block.size == blockSize) {
      emit(false);
    }
    block.addNumber(b, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    count(length);
    while (length > blockSize - block.size && blockSize != Integer.MAX_VALUE) {
      int part = blockSize - block.size;
      block.add(bytes, offset, part);
      emit(false);
      offset += part;
      length -= part;
    }
    block.add(bytes, offset, length);
  }

  private void writeMessage(@Nullable Object value, Format format, FormatContext context)
      throws IOException {
    try {
      format.write(value, this, context);
    } catch (IOException | RuntimeException e) {
      checkNotFailed();
      throw e;
    }
    checkNotFailed();
    emit(true);
  }

  private void count(int length) {
    written += length;
    if (written > limits.maxMessageSize() && failure == null) {
      failure = LimitErrors.messageSize(limits);
    }
    checkNotFailed();
  }

  /** A failure here outranks whatever the format made of it, even if it swallowed it. */
  private void checkNotFailed() {
    if (failure != null) {
      throw failure;
    }
  }

  private void emit(boolean last) {
    try {
      if (block != wire) {
        encodeBlock(last);
      }
    } catch (IOException | RuntimeException e) {
      failure = Failures.ofWrite(e);
      throw failure;
    }
    if (stream != null) {
      try {
        stream.write(wire.bytes, 0, wire.size);
        if (last) {
          stream.flush();
        }
      } catch (IOException | RuntimeException e) {
        failure = Failures.ofStream("write to", e);
        throw failure;
      }
      wire.size = 0;
    }
  }

  private void encodeBlock(boolean last) throws IOException {
    if (!started && block.size >= MIN_COMPRESSED_SIZE) {
      compression = encoding.compression;
    }
    PooledBytes data = block;
    if (compression != null) {
      compressed = compressed != null ? compressed : new PooledBytes(PooledBytes.COMPRESSED_BLOCK);
      CompressedBlocks.write(block, last, compression, encoding.level, compressed);
      if (started
          || encoding.compressedHeader.length + compressed.size
              < encoding.storedHeader.length + block.size) {
        data = compressed;
        blockSize = CompressedBlocks.MAX_BLOCK;
      } else {
        compression = null;
      }
    }
    if (!started) {
      started = true;
      byte[] header = compression != null ? encoding.compressedHeader : encoding.storedHeader;
      wire.add(header, 0, header.length);
      checksums = encoding.checksum ? new Checksums(header) : null;
    }
    if (checksums != null) {
      checksums.write(data, last, wire);
    } else {
      wire.add(data.bytes, 0, data.size);
    }
    block.size = 0;
  }

  private void release() {
    wire.release();
    if (block != wire) {
      block.release();
    }
    if (compressed != null) {
      compressed.release();
    }
  }
}
