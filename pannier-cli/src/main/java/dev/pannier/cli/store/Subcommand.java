package dev.pannier.cli.store;

import dev.pannier.cli.text.Progress;
import dev.pannier.cli.text.Terminal;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What the subcommands of {@code pannier store} share. */
@Command(footer = "%nThe directory comes first: pannier store DIR ${COMMAND-NAME} ...")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand StoreCommand directory;
  @Spec CommandSpec spec;

  abstract void run() throws IOException;

  @Override
  public final Integer call() throws IOException {
    run();
    return 0;
  }

  final void println(String line) {
    Terminal.of(spec).println(line);
  }

  final ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  final Progress progressThrough(List<Shelf> shelves) {
    long total = shelves.stream().mapToLong(Shelf::valueCount).sum();
    return new Progress(spec.commandLine().getErr(), System::nanoTime, total);
  }

  /** Shows every value to {@code action}, with progress, and returns their number. */
  final long forEachValue(List<Shelf> shelves, Consumer<Shelf.Value> action) {
    Progress progress = progressThrough(shelves);
    long[] done = {0};
    for (Shelf shelf : shelves) {
      shelf.forEach(
          value -> {
            action.accept(value);
            progress.reached(++done[0]);
          });
    }
    return done[0];
  }
}
