package dev.pannier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** What one run of the command line gave. */
public record Run(int status, String out, String err) {

  public static Run of(Object... arguments) {
    return withInput(new byte[0], arguments);
  }

  public static Run withInput(byte[] input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine(new ByteArrayInputStream(input), out)
            .setErr(new PrintWriter(err))
            .execute(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    // A slow machine adds progress.
    String errors = err.toString().replaceAll("(?m)^.* values \\(\\d+%\\)\\R", "");
    return new Run(status, out.toString(UTF_8), errors);
  }

  /** Returns the output of a run that succeeded. */
  public String output() {
    assertThat(err).isEmpty();
    assertThat(status).isZero();
    return out;
  }

  /** Returns the one line of a run that failed with this status. */
  public String error(int expectedStatus) {
    assertThat(status).as(out + err).isEqualTo(expectedStatus);
    assertThat(err).hasLineCount(1).startsWith("pannier: ");
    return err.strip().substring("pannier: ".length());
  }
}
