package dev.pannier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class MainTest {
  @ParameterizedTest
  @CsvSource({
    "--help, completion",
    "inspect --help, --sizes",
    "store --help, migrate",
    "help store, retry",
    "store data migrate --help, zstd",
    "store retry --help, pannier store DIR retry"
  })
  void everyCommandHasHelp(String arguments, String expected) {
    StringWriter out = new StringWriter();

    int status = Main.commandLine().setOut(new PrintWriter(out)).execute(arguments.split(" "));

    assertThat(status).isZero();
    assertThat(out.toString()).contains("Usage: pannier", expected);
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @CsvSource({
    "insp, inspect",
    "inspect --sc, --schema",
    "store data ver, verify",
    "store data migrate --compression z, zstd"
  })
  void bashCompletes(String typed, String expected, @TempDir Path directory) throws Exception {
    Path script = Files.writeString(directory.resolve("script"), Run.of("completion").output());
    String complete =
        """
        source "$1"; COMP_LINE="pannier $2"; COMP_WORDS=($COMP_LINE)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _complete_pannier 2> /dev/null; echo "${COMPREPLY[@]}"
        """;

    Process bash =
        new ProcessBuilder("bash", "-c", complete, "-", script.toString(), typed).start();

    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip()).isEqualTo(expected);
  }

  @Test
  void outputThatIsLostIsAFailureUnlessTheReaderHasLeft() {
    StringWriter err = new StringWriter();

    assertThat(inspectInto("Broken pipe", err)).isEqualTo(141);
    assertThat(err.toString()).isEmpty();
    assertThat(inspectInto("No space left on device", err)).isEqualTo(1);
    assertThat(err.toString()).isEqualToIgnoringNewLines("pannier: No space left on device");
  }

  private static int inspectInto(String failure, StringWriter err) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(failure);
          }
        };
    return Main.commandLine(InputStream.nullInputStream(), failing)
        .setErr(new PrintWriter(err))
        .execute("inspect", "--base64", "9xEABWhlbGxv");
  }
}
