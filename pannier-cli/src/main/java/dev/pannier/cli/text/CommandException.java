package dev.pannier.cli.text;

/** A failure whose message says all that the user of a command needs. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CommandException(String message) {
    super(message);
  }
}
