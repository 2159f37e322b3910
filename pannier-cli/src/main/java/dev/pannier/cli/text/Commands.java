package dev.pannier.cli.text;

import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

/** Gives every command the same manners. */
public final class Commands {
  private Commands() {}

  /** Returns a command line that reports each error in one line and ignores the case of names. */
  public static CommandLine of(Object command) {
    return new CommandLine(command)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setSubcommandsCaseInsensitive(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (e, args) -> {
              String name = e.getCommandLine().getCommandSpec().qualifiedName();
              report(e.getCommandLine(), e.getMessage() + " (see " + name + " --help)");
              return ExitCode.USAGE;
            })
        .setExecutionExceptionHandler(
            (e, failed, parsed) -> {
              report(
                  failed,
                  e instanceof CommandException ? "" + e.getMessage() : Failures.describe(e));
              return ExitCode.SOFTWARE;
            });
  }

  private static void report(CommandLine failed, String message) {
    String program = failed.getCommandSpec().root().name();
    failed.getErr().println(program + ": " + Failures.oneLine(message));
  }
}
