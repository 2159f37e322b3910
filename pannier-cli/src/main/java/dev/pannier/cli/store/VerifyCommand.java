package dev.pannier.cli.store;

import dev.pannier.ObjectSerializer;
import dev.pannier.SerializationException;
import dev.pannier.cli.inspect.Messages;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Figures;
import dev.pannier.inspect.Envelope;
import dev.pannier.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = {
      "Check every value, and list those that cannot be read.",
      "Without classes it checks checksums, compression and the structure of native messages. With --class-path and --allow it deserializes each value."
    })
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // Picocli fills the fields.
final class VerifyCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "Stores and queues. Default: all.")
  private List<String> names = new ArrayList<>();

  @Mixin private Shelves shelves;
  @Mixin private Application application;

  private long unreadable;
  private long unparsed;

  @Override
  void run() throws IOException {
    application.withClasses(
        loader -> verifyAll(loader == null ? null : application.builder(loader).build()));
  }

  private void verifyAll(@Nullable ObjectSerializer serializer) {
    long checked;
    try (Storage storage = directory.look()) {
      checked = forEachValue(shelves.named(storage, names), value -> verify(value, serializer));
    }
    if (unparsed > 0) {
      println(
          "Not native, so checked only for checksum and compression: %s. To read them, add --class-path and --allow."
              .formatted(Figures.count(unparsed)));
    }
    if (unreadable > 0) {
      throw new CommandException(
          "%s of %s values cannot be read"
              .formatted(Figures.count(unreadable), Figures.count(checked)));
    }
    println("Values checked: %s. No faults found.".formatted(Figures.count(checked)));
  }

  private void verify(Shelf.Value value, @Nullable ObjectSerializer serializer) {
    try {
      if (serializer != null) {
        serializer.deserialize(value.bytes(), Object.class);
        return;
      }
      Envelope envelope = Messages.envelope(value.bytes());
      if (envelope.format().equals(Messages.NATIVE)) {
        Messages.decodeAll(value.bytes());
      } else {
        envelope.body();
        unparsed++;
      }
    } catch (SerializationException e) {
      unreadable++;
      println(
          value.place()
              + ": "
              + (serializer == null ? Messages.describe(e) : Application.reword(e.getMessage())));
    }
  }
}
