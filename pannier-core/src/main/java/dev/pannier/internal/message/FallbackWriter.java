package dev.pannier.internal.message;

import dev.pannier.SerializationException;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The fallback as the writer. It refuses output that a reader would not hand back to the fallback.
 *
 * @param javaStreams whether the serializer reads plain Java streams with the "java" format
 */
record FallbackWriter(Format fallback, boolean javaStreams) implements Format {
  /** No header is longer. */
  private static final int START_LENGTH = 256;

  @Override
  public void write(@Nullable Object value, OutputStream out, FormatContext context)
      throws IOException {
    StartKeeper keeper = new StartKeeper(out);
    fallback.write(value, keeper, context);
    if (keeper.kept == 0
        || !Header.read(new RawInput(keeper.start, keeper.kept), true, javaStreams)
            .format()
            .equals(Formats.FALLBACK)) {
      throw new SerializationException(
          "The fallback wrote bytes that could not be read back: they are empty, or start like a"
              + " message with a header. Write this value with a named format");
    }
  }

  @Override
  public @Nullable Object read(InputStream in, FormatContext context) throws IOException {
    return fallback.read(in, context);
  }

  @Override
  public @Nullable Object read(byte[] bytes, int offset, int length, FormatContext context)
      throws IOException {
    return fallback.read(bytes, offset, length, context);
  }

  private static final class StartKeeper extends OutputStream {
    private final OutputStream out;
    private final byte[] start = new byte[START_LENGTH];
    private int kept;

    StartKeeper(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int b) throws IOException {
      out.write(b);
      if (kept < START_LENGTH) {
        start[kept++] = (byte) b;
      }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      int count = Math.min(length, START_LENGTH - kept);
      System.arraycopy(bytes, offset, start, kept, count);
      kept += count;
    }
  }
}
