package dev.pannier.cli.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;

/** Gives every command the same manners. */
public final class Commands {
  /** What a shell reports for a program that SIGPIPE has ended. */
  private static final int CLOSED_PIPE = 141;

  private Commands() {}

  /** Returns a command line that reports each error in one line and ignores the case of names. */
  public static CommandLine of(Object command) {
    return new CommandLine(command)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setSubcommandsCaseInsensitive(true)
        .setExpandAtFiles(false)
        .setExecutionStrategy(Commands::execute)
        .setParameterExceptionHandler(
            (e, args) -> {
              String name = e.getCommandLine().getCommandSpec().qualifiedName();
              report(e.getCommandLine(), e.getMessage() + " (see " + name + " --help)");
              return ExitCode.USAGE;
            })
        .setExecutionExceptionHandler(
            (e, failed, parsed) -> {
              if (isClosedPipe(e)) {
                return CLOSED_PIPE;
              }
              report(failed, Failures.describe(e));
              return ExitCode.SOFTWARE;
            });
  }

  private static int execute(ParseResult parsed) {
    CommandLine root = parsed.commandSpec().commandLine();
    try {
      try {
        return new RunLast().execute(parsed);
      } finally {
        if (root.getCommand() instanceof Terminal terminal) {
          terminal.out().flush();
        }
      }
    } catch (IOException e) {
      throw new ExecutionException(root, "Could not write", e);
    } catch (OutOfMemoryError | StackOverflowError | LinkageError e) {
      report(root, Failures.describe(e));
      return ExitCode.SOFTWARE;
    }
  }

  /** As under {@code | head}, where the reader has simply seen enough. */
  private static boolean isClosedPipe(Exception e) {
    return (e instanceof UncheckedIOException ? e.getCause() : e) instanceof IOException cause
        && "Broken pipe".equals(cause.getMessage());
  }

  private static void report(CommandLine failed, String message) {
    String program = failed.getCommandSpec().root().name();
    failed.getErr().println(program + ": " + Failures.oneLine(message));
  }
}
