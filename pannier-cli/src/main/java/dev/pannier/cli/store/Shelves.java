package dev.pannier.cli.store;

import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Escapes;
import dev.pannier.storage.Location.Kind;
import dev.pannier.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Finds stores and queues by the names that the user typed. */
final class Shelves {
  private static final int NAMES_IN_AN_ERROR = 20;

  @Option(names = "--store", description = "Consider stores only.")
  private boolean stores;

  @Option(names = "--queue", description = "Consider queues only.")
  private boolean queues;

  static Shelves queuesOnly() {
    Shelves shelves = new Shelves();
    shelves.queues = true;
    return shelves;
  }

  /** Returns those with these names, or all if there are no names. */
  List<Shelf> named(Storage storage, List<String> names) {
    List<Shelf> all = new ArrayList<>();
    if (stores || !queues) {
      storage.storeNames().forEach(name -> all.add(new Shelf(storage, Kind.STORE, name)));
    }
    if (queues || !stores) {
      storage.queueNames().forEach(name -> all.add(new Shelf(storage, Kind.QUEUE, name)));
    }
    return names.isEmpty()
        ? all
        : names.stream()
            .map(Escapes::unquote)
            .distinct()
            .flatMap(name -> withName(all, name).stream())
            .toList();
  }

  Shelf one(Storage storage, String name) {
    List<Shelf> found = named(storage, List.of(name));
    if (found.size() > 1) {
      throw new CommandException("A store and a queue have that name. Add --store or --queue");
    }
    return found.get(0);
  }

  private List<Shelf> withName(List<Shelf> all, String name) {
    List<Shelf> found = all.stream().filter(shelf -> shelf.name().equals(name)).toList();
    if (found.isEmpty()) {
      List<String> others = all.stream().limit(NAMES_IN_AN_ERROR).map(Shelf::toString).toList();
      throw new CommandException(
          "There is no %s %s. The directory has %s%s"
              .formatted(
                  stores == queues ? "store or queue" : stores ? "store" : "queue",
                  Escapes.quote(name),
                  others.isEmpty() ? "none" : String.join(", ", others),
                  all.size() > others.size() ? " and more" : ""));
    }
    return found;
  }
}
