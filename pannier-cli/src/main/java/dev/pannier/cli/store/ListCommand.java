package dev.pannier.cli.store;

import dev.pannier.cli.text.Escapes;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Table;
import dev.pannier.storage.Location.Kind;
import dev.pannier.storage.QueuedMessage;
import dev.pannier.storage.Storage;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "list",
    description = {
      "List the stores and queues, the keys of a store, or the messages of a queue.",
      "A message's line has its id, state, time, attempts and last error, between tabs."
    })
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ListCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "A store or queue.")
  private @Nullable String name;

  @Option(names = "--prefix", paramLabel = "TEXT", description = "Only keys that start with this.")
  private @Nullable String prefix;

  @Option(names = "--dead-letters", description = "Only a queue's dead letters.")
  private boolean deadOnly;

  @Mixin private Shelves shelves;

  @Override
  void run() {
    try (Storage storage = directory.look()) {
      Shelf shelf =
          name == null ? null : (deadOnly ? Shelves.queuesOnly() : shelves).one(storage, name);
      if (prefix != null && (shelf == null || shelf.kind() != Kind.STORE)) {
        throw usage("--prefix needs the name of a store");
      }
      if (shelf == null && deadOnly) {
        throw usage("--dead-letters needs the name of a queue");
      }
      if (shelf == null) {
        printOverview(shelves.named(storage, List.of()));
      } else if (shelf.kind() == Kind.STORE) {
        shelf
            .store()
            .keys(prefix == null ? "" : Escapes.unquote(prefix))
            .forEachOrdered(key -> println(Escapes.quoteIfNeeded(key)));
      } else {
        if (!deadOnly) {
          shelf.queue().messages().forEachOrdered(this::print);
        }
        shelf.queue().deadLetters().forEachOrdered(this::print);
      }
    }
  }

  private void printOverview(List<Shelf> all) {
    Table table = new Table(2, List.of("Kind", "Name", "Size", "Dead letters"));
    for (Shelf shelf : all) {
      boolean store = shelf.kind() == Kind.STORE;
      table.add(
          List.of(
              store ? "store" : "queue",
              Table.cell(shelf.name()),
              Figures.count(store ? shelf.store().size() : shelf.queue().size()),
              store ? "" : Figures.count(shelf.queue().deadLetters().count())));
    }
    println(table.toString().strip());
  }

  private void print(QueuedMessage message) {
    println(
        String.join(
            "\t",
            Long.toString(message.id()),
            message.deadSince().isPresent() ? "dead" : "queued",
            message.time().toString(),
            Integer.toString(message.attempts()),
            message.error().map(Escapes::quoteIfNeeded).orElse("")));
  }
}
