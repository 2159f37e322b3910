package dev.pannier.internal.message;

import dev.pannier.SerializationException;
import dev.pannier.spi.Compression;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import dev.pannier.spi.Limits;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A message whose header has been read. Its body comes verified, decompressed and held to the size
 * limit. Every failure is a {@link SerializationException}. The caller closes its own stream.
 */
public final class Message {
  private final RawInput raw;
  private final Header header;
  private final Limits limits;
  private final byte @Nullable [] whole;
  private @Nullable BlockInput body;

  Message(RawInput raw, Limits limits, boolean fallback, boolean javaStreams) {
    this.whole = raw.last ? raw.bytes : null;
    this.raw = raw;
    this.header = Header.read(raw, fallback, javaStreams);
    this.limits = limits;
  }

  public static Message open(byte[] bytes, Limits limits) {
    return new Message(new RawInput(bytes, bytes.length), limits, false, true);
  }

  public static Message open(InputStream in, Limits limits) {
    return new Message(new RawInput(in), limits, false, true);
  }

  public String formatName() {
    return header.format();
  }

  public String compressionName() {
    return header.compression() == Header.UNCOMPRESSED
        ? Compressions.NONE
        : Compressions.withId(header.compression()).name();
  }

  public boolean hasChecksum() {
    return header.checksum();
  }

  /**
   * Consumes the body and returns it as part of an array, if it is in one piece. Otherwise returns
   * null, and the body is to be read from {@link #bodyStream}.
   */
  public @Nullable Slice bodyArray() {
    BlockInput in = body();
    if (!in.last) {
      return null;
    }
    Slice all = in.take(in.end - in.position);
    in.checkEnded();
    return all;
  }

  public InputStream bodyStream() {
    return body();
  }

  /** Checks, once the value has been read, that nothing follows it. */
  public void checkEnded() {
    checkLayers();
    body().checkEnded();
  }

  /** Returns a message in this one's format, with the given body and wrapping. */
  public byte[] rewrap(byte[] plainBody, String compressionName, boolean checksum) {
    String name = Formats.normalize(compressionName);
    Compression compression = name.equals(Compressions.NONE) ? null : Compressions.named(name);
    int level = compression == null ? 0 : compression.defaultLevel();
    return MessageOutput.wrap(
        plainBody, new Encoding(formatName(), compression, level, checksum), limits);
  }

  /** Reads the whole body with {@code format}. */
  @Nullable Object read(Format format, FormatContext context) throws IOException {
    Slice all = bodyArray();
    if (all != null) {
      return format.read(all.bytes, all.offset, all.length, context);
    }
    Object value;
    try {
      value = format.read(body(), context);
    } catch (IOException | RuntimeException e) {
      checkLayers();
      throw e;
    }
    checkEnded();
    return value;
  }

  private void checkLayers() {
    SerializationException failure = body().failure();
    if (failure != null) {
      throw failure;
    }
  }

  private BlockInput body() {
    if (body == null) {
      body = layersOver(raw);
      body.limit(limits);
      if (body != raw) {
        body.fill();
      }
      if (whole != null && !body.last && body instanceof CompressedBlocks) {
        RawInput again = new RawInput(whole, whole.length);
        again.take(header.toBytes().length);
        ((CompressedBlocks) layersOver(again)).checkStatedSize(limits);
      }
    }
    return body;
  }

  private BlockInput layersOver(RawInput bottom) {
    BlockInput verified = header.checksum() ? new Checksums(header.toBytes()).read(bottom) : bottom;
    return header.compression() == Header.UNCOMPRESSED
        ? verified
        : new CompressedBlocks(verified, Compressions.withId(header.compression()));
  }
}
