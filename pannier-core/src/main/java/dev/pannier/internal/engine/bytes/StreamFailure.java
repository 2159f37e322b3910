package dev.pannier.internal.engine.bytes;

/** Carries what the caller's stream threw past the engine, which must not wrap it. */
public final class StreamFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Exception thrown;

  StreamFailure(Exception thrown) {
    super(thrown);
    this.thrown = thrown;
  }

  public Exception thrown() {
    return thrown;
  }
}
