package dev.pannier.internal.engine.bytes;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Carries a failure of the caller's stream out through the codecs, apart from their own. */
public final class StreamFailure extends UncheckedIOException {
  private static final long serialVersionUID = 1L;

  StreamFailure(IOException cause) {
    super(cause);
  }
}
