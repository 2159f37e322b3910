package dev.pannier.maven;

/** Fails the build. It is only thrown before any file has been changed. */
final class RewriteException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RewriteException(String message) {
    super(message);
  }

  RewriteException(String message, Throwable cause) {
    super(message, cause);
  }
}
