package dev.spate.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Print a completion script for Bash and Zsh.")
final class CompletionCommand implements Runnable {
  @Spec private @Nullable CommandSpec spec;

  @Override
  public void run() {
    // Not this command's parent, which was given only the command that was named.
    requireNonNull(spec)
        .commandLine()
        .getOut()
        .println(AutoComplete.bash("spate", Main.commandLine()));
  }
}
