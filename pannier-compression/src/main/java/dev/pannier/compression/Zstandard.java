package dev.pannier.compression;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.pannier.spi.Compression;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/**
 * Each block is a Zstandard frame (RFC 8878). It is decoded in one step, straight into its target,
 * so no window is allocated, whatever size the frame asks for.
 */
public final class Zstandard implements Compression {
  private static final byte[] MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};

  /** A context grows with the block, and a large block hides the cost of making one. */
  private static final int MAX_BLOCK_OF_KEPT_CONTEXT = 64 * 1024;

  /** Made on first use, so that listing the compressions loads no native library. */
  private static final class Contexts {
    static final ContextPool<ZstdCompressCtx> COMPRESSING = new ContextPool<>(ZstdCompressCtx::new);
    static final ContextPool<ZstdDecompressCtx> DECOMPRESSING =
        new ContextPool<>(ZstdDecompressCtx::new);
  }

  @Override
  public String name() {
    return "zstd";
  }

  @Override
  public int id() {
    return 4;
  }

  @Override
  public int defaultLevel() {
    return 3;
  }

  @Override
  public int maxLevel() {
    return 22;
  }

  @Override
  public int maxCompressedLength(int length) {
    return (int) Zstd.compressBound(length);
  }

  @Override
  public int compress(byte[] block, int length, byte[] target, int targetOffset, int level) {
    int room = target.length - targetOffset;
    return Contexts.COMPRESSING.use(
        length <= MAX_BLOCK_OF_KEPT_CONTEXT,
        context ->
            context
                .setLevel(level)
                .compressByteArray(target, targetOffset, room, block, 0, length));
  }

  @Override
  public void decompress(byte[] source, int offset, int length, byte[] target, int targetLength)
      throws IOException {
    // Any other magic value would pick one of the library's decoders for obsolete formats.
    if (length < MAGIC.length
        || !Arrays.equals(source, offset, offset + MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw new IOException("The block is not a Zstandard frame");
    }
    ToIntFunction<ZstdDecompressCtx> job =
        context -> context.decompressByteArray(target, 0, targetLength, source, offset, length);
    try {
      if (Zstd.findFrameCompressedSize(source, offset, length) != length
          || Contexts.DECOMPRESSING.use(true, job) != targetLength) {
        throw new IOException("The block does not have its stated length");
      }
    } catch (ZstdException e) {
      throw new IOException(e);
    }
  }
}
