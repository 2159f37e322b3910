package dev.pannier.cli.store;

import dev.pannier.cli.inspect.MessageView;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Escapes;
import dev.pannier.storage.Storage;
import java.io.IOException;
import java.util.Base64;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "get", description = "Print one value, message or dead letter, as inspect does.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class GetCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "A store or queue.")
  private String name;

  @Parameters(
      index = "1",
      paramLabel = "KEY",
      description = "A key as list prints it, or the id of a message.")
  private String key;

  @Mixin private MessageView view;

  @Option(names = "--base64", description = "Print the stored bytes, as Base64.")
  private boolean base64;

  @Mixin private Shelves shelves;

  @Override
  void run() throws IOException {
    if (base64 && view.isChosen()) {
      throw usage("Give only one of --schema, --sizes and --base64");
    }
    try (Storage storage = directory.look()) {
      Shelf shelf = shelves.one(storage, name);
      String wanted = Escapes.unquote(key);
      byte[] bytes =
          shelf
              .get(wanted)
              .orElseThrow(
                  () -> new CommandException("The " + shelf + " has no " + Escapes.quote(wanted)))
              .bytes();
      if (base64) {
        println(Base64.getEncoder().encodeToString(bytes));
      } else {
        view.print(bytes);
      }
    }
  }
}
