package dev.pannier.cli.store;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.SerializationException;
import dev.pannier.cli.inspect.Messages;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Figures;
import dev.pannier.cli.text.Progress;
import dev.pannier.storage.Location.Kind;
import dev.pannier.storage.RewriteOptions;
import dev.pannier.storage.RewriteReport;
import dev.pannier.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "migrate",
    description = {
      "Write every value again in another format or compression. Stop the application first.",
      "Each value is checked before it replaces the old one. What you do not name stays as it is."
    })
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // Picocli fills the fields.
final class MigrateCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "Stores and queues. Default: all.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "NAME",
      completionCandidates = Formats.class,
      description = "One of ${COMPLETION-CANDIDATES}. A change needs --class-path and --allow.")
  private @Nullable String format;

  @Option(
      names = "--compression",
      paramLabel = "NAME",
      completionCandidates = Compressions.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  private @Nullable String compression;

  @Option(names = "--checksum", negatable = true, description = "Add a checksum, or remove it.")
  private @Nullable Boolean checksum;

  @Option(names = "--dry-run", description = "Change nothing. Works while the application runs.")
  private boolean dryRun;

  @Mixin private Shelves shelves;
  @Mixin private Application application;

  @Override
  void run() throws IOException {
    if (format == null && compression == null && checksum == null) {
      throw usage("Say what to change: --format, --compression or --checksum");
    }
    Conversion.Target target =
        new Conversion.Target(
            known("format", format, Pannier.formatNames()),
            known("compression", compression, Pannier.compressionNames()),
            checksum);
    application.withClasses(loader -> migrate(target, loader));
  }

  private void migrate(Conversion.Target target, @Nullable ClassLoader loader) {
    String newFormat = target.format();
    ObjectSerializer serializer =
        loader == null || newFormat == null
            ? null
            : application.builder(loader).format(newFormat).build();
    try (Storage storage = directory.look()) {
      List<Shelf> chosen = shelves.named(storage, names);
      if (newFormat != null && serializer == null) {
        forEachValue(chosen, value -> refuseOtherFormat(value, newFormat));
      }
    }
    try (Storage storage = directory.open(new Conversion(target, serializer), dryRun)) {
      rewrite(shelves.named(storage, names));
    }
  }

  private void refuseOtherFormat(Shelf.Value value, String newFormat) {
    String present;
    try {
      present = Messages.envelope(value.bytes()).format();
    } catch (SerializationException reportedByTheRewrite) {
      return;
    }
    if (!present.equals(newFormat)) {
      throw usage(
          "Changing the format from %s to %s needs --class-path and --allow"
              .formatted(present, newFormat));
    }
  }

  private void rewrite(List<Shelf> chosen) {
    Progress progress = progressThrough(chosen);
    long examined = 0;
    long failed = 0;
    for (Shelf shelf : chosen) {
      long before = examined;
      RewriteOptions options =
          RewriteOptions.defaults()
              .dryRun(dryRun)
              .progress(soFar -> progress.reached(before + soFar.examined()));
      RewriteReport report =
          shelf.kind() == Kind.STORE
              ? shelf.store().rewrite(options)
              : shelf.queue().rewrite(options);
      report
          .failures()
          .forEach((at, why) -> println(Shelf.placeOf(at) + ": " + Application.reword(why)));
      println(
          "%s: %s %s, %s unchanged, %s failed"
              .formatted(
                  shelf,
                  Figures.count(report.rewritten()),
                  dryRun ? "to rewrite" : "rewritten",
                  Figures.count(report.unchanged()),
                  Figures.count(report.failed())));
      examined += report.examined();
      failed += report.failed();
    }
    if (failed > 0) {
      throw new CommandException(
          "%s of %s values cannot be migrated, and stay as they were"
              .formatted(Figures.count(failed), Figures.count(examined)));
    }
  }

  private @Nullable String known(String what, @Nullable String typed, List<String> known) {
    String name = typed == null ? null : typed.strip().toLowerCase(Locale.ROOT);
    if (name != null && !known.contains(name)) {
      throw usage("There is no %s '%s'. Use %s".formatted(what, typed, String.join(", ", known)));
    }
    return name;
  }

  static final class Formats implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Pannier.formatNames().iterator();
    }
  }

  static final class Compressions implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Pannier.compressionNames().iterator();
    }
  }
}
