package dev.pannier.cli.store;

import dev.pannier.Pannier;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Figures;
import dev.pannier.storage.ObjectQueue;
import dev.pannier.storage.Storage;
import java.util.LinkedHashSet;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "retry",
    description = "Put dead letters back into their queue. Stop the application first.")
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // Picocli fills the fields.
final class RetryCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "QUEUE", description = "The queue's name.")
  private String name;

  @Parameters(
      index = "1..*",
      paramLabel = "ID",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      description = "Dead letters, by the ids that list shows.")
  private Set<Long> ids = new LinkedHashSet<>();

  @Option(names = "--all", description = "Every dead letter of the queue.")
  private boolean all;

  @Override
  void run() {
    if (all != ids.isEmpty()) {
      throw usage("Give either the ids of dead letters or --all");
    }
    String queueName = checkArguments();
    try (Storage storage = directory.open(Pannier.builder().build(), false)) {
      ObjectQueue<Object> queue = storage.queue(queueName, Object.class);
      long retried =
          all ? queue.retryDeadLetters() : ids.stream().filter(queue::retryDeadLetter).count();
      println("Dead letters put back: " + Figures.count(retried));
    }
  }

  /** Returns the queue's name. A wrong argument is found before anything has changed. */
  private String checkArguments() {
    try (Storage storage = directory.look()) {
      Shelf shelf = Shelves.queuesOnly().one(storage, name);
      Set<Long> unknown = new LinkedHashSet<>(ids);
      if (!all) {
        shelf.queue().deadLetters().forEach(letter -> unknown.remove(letter.id()));
      }
      if (!unknown.isEmpty()) {
        throw new CommandException(
            "The %s has no dead letter %s. Nothing was changed"
                .formatted(shelf, unknown.iterator().next()));
      }
      return shelf.name();
    }
  }
}
