package dev.pannier.internal.engine.bytes;

import dev.pannier.SerializationException;
import java.io.IOException;
import java.io.InputStream;

/** Carries what the caller's stream threw past the engine, which must not wrap it. */
public final class StreamFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Exception thrown;

  private StreamFailure(Exception thrown) {
    super(thrown);
    this.thrown = thrown;
  }

  /** A failure of the layers between the engine and the stream is in its final form already. */
  static RuntimeException of(Exception thrown) {
    return thrown instanceof SerializationException known ? known : new StreamFailure(thrown);
  }

  public static int read(InputStream stream, byte[] bytes, int offset, int length) {
    try {
      return stream.read(bytes, offset, length);
    } catch (IOException | RuntimeException e) {
      throw of(e);
    }
  }

  public Exception thrown() {
    return thrown;
  }
}
