package dev.pannier.internal.message;

import dev.pannier.Pannier;
import dev.pannier.spi.Format;
import dev.pannier.spi.FormatContext;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;

/** Formats and data for the tests of what surrounds a format. */
final class Samples {
  private Samples() {}

  static List<String> formats() {
    return List.of("pannier", "java", "sized");
  }

  static Pannier.Builder builder(String format) {
    Pannier.Builder builder = Pannier.builder().allow("dev.pannier.internal.message.*");
    return format.equals("sized") ? builder.format(new Sized()) : builder.format(format);
  }

  static byte[] compressible(int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) (i % 7 + i / 1_000);
    }
    return bytes;
  }

  static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  /** Returns a stream that gives a few bytes at a time and, like an open socket, never ends. */
  static InputStream socket(byte[] bytes) {
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] target, int offset, int length) {
        if (available() == 0) {
          throw new AssertionError("This read would block");
        }
        return super.read(target, offset, Math.min(length, 1 + pos % 5_000));
      }
    };
  }

  /** A byte array after its length. */
  static final class Sized implements Format {
    @Override
    public void write(Object value, OutputStream out, FormatContext context) throws IOException {
      new DataOutputStream(out).writeInt(((byte[]) value).length);
      out.write((byte[]) value);
    }

    @Override
    public Object read(InputStream in, FormatContext context) throws IOException {
      int length = new DataInputStream(in).readInt();
      byte[] bytes = in.readNBytes(length);
      if (bytes.length < length) {
        throw new EOFException();
      }
      return bytes;
    }
  }

  /** A byte array as it is. It reads anything. */
  static class Verbatim implements Format {
    @Override
    public void write(Object value, OutputStream out, FormatContext context) throws IOException {
      out.write((byte[]) value);
    }

    @Override
    public Object read(InputStream in, FormatContext context) throws IOException {
      return in.readAllBytes();
    }
  }
}
