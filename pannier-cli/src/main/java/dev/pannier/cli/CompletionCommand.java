package dev.pannier.cli;

import dev.pannier.cli.text.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print a script that completes this command's arguments in Bash and Zsh.",
    footerHeading = "%nExample, for ~/.bashrc or ~/.zshrc:%n",
    footer = "  source <(pannier completion)")
@SuppressWarnings("NullAway.Init") // Picocli fills the field.
final class CompletionCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    Terminal.of(spec).println(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
  }
}
