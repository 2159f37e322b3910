package dev.pannier.internal.javaformat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pannier.Pannier;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;

/** Java streams that Pannier did not write. */
final class Streams {
  private Streams() {}

  static Pannier.Builder builder() {
    return Pannier.builder().format("java").allow(Streams.class.getPackageName() + ".*");
  }

  static byte[] bare(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Swaps a name for another of the same length, as if the class had changed. */
  static byte[] replace(byte[] bytes, String stored, String now) {
    return new String(bytes, ISO_8859_1).replace(stored, now).getBytes(ISO_8859_1);
  }

  /** Returns a stream that gives at most three bytes at a time. */
  static InputStream trickle(byte[] bytes) {
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] target, int offset, int length) {
        return super.read(target, offset, Math.min(length, 3));
      }
    };
  }
}
