package dev.pannier.spi;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * An encoding of object graphs. Pannier adds the header, compression, checksum, size limit and
 * post-initialization around it.
 *
 * <p>A format is called by many threads at once. To honour the allow list, it passes each class
 * that it writes to {@link FormatContext#checkAllowed} and gets each class that it reads from
 * {@link FormatContext#loadClass}. Any exception reaches the caller as a {@code
 * SerializationException}; an {@link java.io.EOFException} counts as damaged data.
 *
 * @see dev.pannier.Pannier.Builder#format(String, Format)
 */
public interface Format {

  /** Writes {@code value}. There is no need to flush or close {@code out}. */
  void write(@Nullable Object value, OutputStream out, FormatContext context) throws IOException;

  /** Reads one value. The stream ends where the message does, and need not be closed. */
  @Nullable Object read(InputStream in, FormatContext context) throws IOException;

  /**
   * Reads one value from {@code bytes}, which must not be changed. Override this only if an array
   * can be read faster than a stream.
   */
  default @Nullable Object read(byte[] bytes, int offset, int length, FormatContext context)
      throws IOException {
    return read(new ByteArrayInputStream(bytes, offset, length), context);
  }
}
