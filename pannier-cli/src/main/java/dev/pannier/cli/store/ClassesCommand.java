package dev.pannier.cli.store;

import dev.pannier.SerializationException;
import dev.pannier.cli.inspect.Messages;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Escapes;
import dev.pannier.cli.text.Figures;
import dev.pannier.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "classes",
    description = {
      "Print the name of every class in the data, to write an allow list from.",
      "Native messages and Java streams need no classes. Kryo's need --class-path and --allow, which also add superclasses that store nothing."
    })
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // Picocli fills the fields.
final class ClassesCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "Stores and queues. Default: all.")
  private List<String> names = new ArrayList<>();

  @Mixin private Shelves shelves;
  @Mixin private Application application;

  private long failed;
  private @Nullable String firstFailure;

  @Override
  void run() throws IOException {
    application.withClasses(loader -> list(new ClassNames(application, loader)));
  }

  private void list(ClassNames classes) {
    try (Storage storage = directory.look()) {
      forEachValue(shelves.named(storage, names), value -> add(value, classes));
    }
    classes.sorted().forEach(name -> println(Escapes.quoteIfNeeded(name)));
    if (failed > 0) {
      throw new CommandException(
          "The list may be incomplete. Values not read: %s. The first is %s"
              .formatted(Figures.count(failed), firstFailure));
    }
  }

  private void add(Shelf.Value value, ClassNames classes) {
    try {
      classes.addThoseIn(value.bytes());
    } catch (SerializationException e) {
      if (failed++ == 0) {
        firstFailure = value.place() + ": " + Application.reword(Messages.describe(e));
      }
    }
  }
}
