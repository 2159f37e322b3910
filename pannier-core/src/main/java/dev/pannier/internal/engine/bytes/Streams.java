package dev.pannier.internal.engine.bytes;

import dev.pannier.SerializationException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Calls to the caller's stream, which throw what it throws as a {@link StreamFailure}. */
public final class Streams {
  private Streams() {}

  public static int read(InputStream stream, byte[] bytes, int offset, int length) {
    try {
      return stream.read(bytes, offset, length);
    } catch (IOException | RuntimeException e) {
      throw failure(e);
    }
  }

  public static void write(OutputStream stream, byte[] bytes, int length) {
    try {
      stream.write(bytes, 0, length);
    } catch (IOException | RuntimeException e) {
      throw failure(e);
    }
  }

  /** Does not wait: a socket's end may never come. */
  public static boolean hasMore(InputStream stream) {
    try {
      return available(stream) > 0 && stream.read() >= 0;
    } catch (IOException | RuntimeException e) {
      throw failure(e);
    }
  }

  public static int available(InputStream stream) {
    try {
      return stream.available();
    } catch (IOException | RuntimeException e) {
      // Only a hint, and a channel to a pipe cannot give it.
      return 0;
    }
  }

  /** A failure of the layers between the engine and the stream is in its final form already. */
  private static RuntimeException failure(Exception thrown) {
    return thrown instanceof SerializationException known ? known : new StreamFailure(thrown);
  }
}
