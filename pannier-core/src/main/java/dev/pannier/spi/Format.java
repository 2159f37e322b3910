package dev.pannier.spi;

import dev.pannier.internal.guard.Damage;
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

  /**
   * Reads one value, and with it all that {@link #write} wrote: bytes left unread count as damage.
   * The stream ends where the message does, and need not be closed. On a socket its end may never
   * come, so read no further than the value needs.
   */
  @Nullable Object read(InputStream in, FormatContext context) throws IOException;

  /**
   * Reads one value from {@code bytes}, which must not be changed. Override this only if an array
   * can be read faster than a stream, and then refuse bytes that follow the value.
   */
  default @Nullable Object read(byte[] bytes, int offset, int length, FormatContext context)
      throws IOException {
    InputStream in = new ByteArrayInputStream(bytes, offset, length);
    Object value = read(in, context);
    if (in.available() > 0) {
      throw Damage.trailingBytes();
    }
    return value;
  }

  /**
   * Returns the name that messages carry when the builder is given none: by default, the simple
   * name of this class. Override it before you rename the class.
   */
  default String name() {
    return getClass().getSimpleName();
  }
}
