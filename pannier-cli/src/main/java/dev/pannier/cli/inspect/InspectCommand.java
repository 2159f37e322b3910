package dev.pannier.cli.inspect;

import dev.pannier.SerializationException;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Terminal;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments of {@code pannier inspect}. */
@Command(
    name = "inspect",
    description = {
      "Print a message as JSON, without its classes.",
      "For a message that is not in the native format, name its format and compression."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  pannier inspect order.bin",
      "  pannier inspect --sizes < order.bin",
      "  pannier inspect --base64 9xEABWhlbGxv"
    })
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // Picocli fills the fields.
public final class InspectCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A file with a message, as bytes or as Base64. Default, or -: standard input.")
  private @Nullable Path file;

  @Option(
      names = "--base64",
      arity = "1..*",
      paramLabel = "TEXT",
      description = "The message itself. Spaces and line breaks are ignored.")
  private List<String> base64 = new ArrayList<>();

  @Mixin private MessageView view;

  @Override
  public Integer call() throws IOException {
    if (file != null && !base64.isEmpty()) {
      throw new ParameterException(spec.commandLine(), "Give a FILE or --base64, not both");
    }
    view.print(read());
    return 0;
  }

  private byte[] read() throws IOException {
    if (!base64.isEmpty()) {
      return Base64Text.decode(String.join("", base64))
          .orElseThrow(() -> new CommandException("The text after --base64 is not Base64"));
    }
    if (file == null || file.toString().equals("-")) {
      return messageIn(Terminal.of(spec).in().readAllBytes());
    }
    if (!Files.exists(file)) {
      // As typed, since a path loses the double slashes that Base64 may have.
      String typed = spec.positionalParameters().get(0).originalStringValues().get(0);
      return Base64Text.decode(typed)
          .filter(InspectCommand::hasHeader)
          .orElseThrow(() -> new CommandException("There is no file " + typed));
    }
    if (Files.isDirectory(file)) {
      throw new CommandException(
          file + " is a directory. For a storage, use: pannier store " + file + " list");
    }
    try {
      return messageIn(Files.readAllBytes(file));
    } catch (AccessDeniedException e) {
      throw new CommandException("You have no permission to read " + file);
    }
  }

  /** The header is tried first, since decoding as text would take twice the input's size. */
  private static byte[] messageIn(byte[] input) {
    return hasHeader(input) ? input : Base64Text.decodeIfText(input);
  }

  private static boolean hasHeader(byte[] bytes) {
    try {
      Messages.envelope(bytes);
      return true;
    } catch (SerializationException e) {
      return false;
    }
  }
}
