package dev.pannier.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import picocli.CommandLine.Model.CommandSpec;

/** Where data comes from and goes to. The root command is one. Text is UTF-8 in every locale. */
public class Terminal {
  private final InputStream in;
  private final OutputStream out;

  protected Terminal(InputStream in, OutputStream out) {
    this.in = in;
    this.out = new BufferedOutputStream(out, 1 << 16);
  }

  public static Terminal of(CommandSpec command) {
    return (Terminal) command.root().userObject();
  }

  public InputStream in() {
    return in;
  }

  /** Returns the output, which is flushed when the command ends. */
  public OutputStream out() {
    return out;
  }

  /** Prints a line. Whatever it has from the data must have passed through {@link Escapes}. */
  public void println(String line) {
    try {
      out.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
