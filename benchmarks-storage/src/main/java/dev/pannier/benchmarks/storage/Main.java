package dev.pannier.benchmarks.storage;

import dev.pannier.benchmarks.harness.Environment;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.cli.text.CommandException;
import dev.pannier.cli.text.Commands;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the parts of the storage suite that the command line names. */
@Command(
    name = "benchmark storage",
    description = "Times stores and queues on disk. Mule needs JDK 17.",
    sortOptions = false)
@SuppressWarnings({
  "NullAway.Init",
  "FieldCanBeFinal",
  "UnusedVariable"
}) // Picocli fills the fields.
public final class Main implements Callable<Integer> {
  private static final long NEEDED_SPACE = 3L << 30;

  enum Part {
    CART,
    CARTS1M,
    FORMATS,
    STORE5M,
    QUEUE5M;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "PART",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: cart, carts1m, formats.")
  private List<Part> parts = List.of(Part.CART, Part.CARTS1M, Part.FORMATS);

  @Option(
      names = "--directory",
      defaultValue = "${sys:java.io.tmpdir}",
      description =
          "Where to keep up to 3 GB meanwhile; on the disk to be measured, not in memory. Default: ${DEFAULT-VALUE}.")
  private Path directory;

  @Option(
      names = {"-J", "--jvm-arg"},
      paramLabel = "ARG",
      description = "An option for the measuring JVMs.")
  private List<String> jvmArgs = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  private Main() {}

  public static void main(String[] args) {
    System.exit(Commands.of(new Main()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!Files.isDirectory(directory) || directory.toFile().getUsableSpace() < NEEDED_SPACE) {
      throw new CommandException(directory + " is not a directory with 3 GB free. See --directory");
    }
    // Mule is a provided dependency, so the manifest does not list it for the measuring JVMs.
    String jar = System.getProperty("java.class.path");
    System.setProperty(
        "java.class.path", jar + File.pathSeparator + Path.of(jar).resolveSibling("lib") + "/*");
    Jvm jvm =
        new Jvm(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                List.of("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch", "-XX:+UseParallelGC"))
            .with(jvmArgs);
    String environment = jvm.call(new Environment());
    String fileSystem = Files.getFileStore(directory).type();
    for (Part part : parts) {
      try (Scratch scratch = new Scratch(directory)) {
        Object table =
            switch (part) {
              case CART -> new Comparisons(jvm, scratch).cart();
              case CARTS1M -> new Comparisons(jvm, scratch).carts1m();
              case FORMATS -> new Comparisons(jvm, scratch).formats();
              case STORE5M -> Scale.store(jvm, scratch);
              case QUEUE5M -> Scale.queue(jvm, scratch);
            };
        spec.commandLine()
            .getOut()
            .printf(
                "%n`bin/benchmark storage %s` on %s Disk: %s.%n%n%s",
                part, environment, fileSystem, table);
      }
    }
    return 0;
  }
}
