package dev.pannier.cli.store;

import dev.pannier.ObjectSerializer;
import dev.pannier.Pannier;
import dev.pannier.rocksdb.DiskOptions;
import dev.pannier.rocksdb.DiskStorage;
import dev.pannier.storage.Storage;
import dev.pannier.storage.StorageListener;
import dev.pannier.storage.StorageOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The directory that the subcommands of {@code pannier store} work on. */
@Command(
    name = "store",
    customSynopsis = "pannier store DIR COMMAND [ARGUMENTS]",
    description = {
      "Look into the stores and queues in a directory, check them or change them.",
      "Looking works while the application runs. Stop it for migrate and retry."
    },
    subcommands = {
      ListCommand.class,
      GetCommand.class,
      VerifyCommand.class,
      ClassesCommand.class,
      MigrateCommand.class,
      RetryCommand.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  pannier store data list",
      "  pannier store data get orders o-1",
      "  pannier store data migrate --compression zstd",
      "  pannier store data retry jobs --all"
    })
@SuppressWarnings("NullAway.Init") // Picocli fills the field.
public final class StoreCommand {
  @Spec private CommandSpec spec;

  /** Optional only so that {@code pannier store list --help} works. */
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "DIR",
      description = "The directory of a DiskStorage.")
  private @Nullable Path directory;

  /** Opens the storage without a lock, and without touching a file. */
  Storage look() {
    return open(Pannier.builder().build(), true);
  }

  /** Opening to write creates what is missing, so {@link #look} first at what the user named. */
  Storage open(ObjectSerializer serializer, boolean readOnly) {
    if (directory == null) {
      throw new ParameterException(
          spec.commandLine(), "Name the directory first, as in pannier store DIR list");
    }
    // The commands report for themselves, so nothing is to be logged.
    StorageOptions quiet = StorageOptions.defaults().listener(new StorageListener() {});
    return DiskStorage.open(
        directory, serializer, DiskOptions.defaults().readOnly(readOnly), quiet);
  }
}
