package dev.pannier.cli;

import dev.pannier.cli.compare.CompareCommand;
import dev.pannier.cli.inspect.InspectCommand;
import dev.pannier.cli.store.StoreCommand;
import dev.pannier.cli.text.Commands;
import dev.pannier.cli.text.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The root of the commands. Subcommands inherit its help options and its layout. */
@Command(
    name = "pannier",
    description = "Tools for Pannier, which turns Java object graphs into bytes and back.",
    subcommands = {
      InspectCommand.class,
      StoreCommand.class,
      CompareCommand.class,
      CompletionCommand.class,
      HelpCommand.class
    },
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    usageHelpWidth = 100)
public final class Main extends Terminal {
  private Main(InputStream in, OutputStream out) {
    super(in, out);
  }

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  /** Returns the command line, ready to execute. */
  public static CommandLine commandLine() {
    // Not System.out, which hides a full disk and a closed pipe.
    return commandLine(System.in, new FileOutputStream(FileDescriptor.out));
  }

  /** Returns a command line whose data comes from {@code in} and goes to {@code out}. */
  public static CommandLine commandLine(InputStream in, OutputStream out) {
    return Commands.of(new Main(in, out));
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"pannier " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
