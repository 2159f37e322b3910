package dev.pannier.cli;

import dev.pannier.cli.compare.CompareCommand;
import dev.pannier.cli.text.Commands;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The root of the commands. Subcommands inherit its help options and its layout. */
@Command(
    name = "pannier",
    description = "Tools for Pannier, which turns Java object graphs into bytes and back.",
    subcommands = {CompareCommand.class, HelpCommand.class},
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    usageHelpWidth = 100)
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  /** Returns the command line, ready to execute. */
  public static CommandLine commandLine() {
    return Commands.of(new Main());
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"pannier " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
