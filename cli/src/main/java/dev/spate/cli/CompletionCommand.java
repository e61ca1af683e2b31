package dev.spate.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Print a completion script for Bash and Zsh.")
final class CompletionCommand implements Runnable {
  /** picocli offers an enum's values in capitals, and the manual has them in small letters. */
  private static final Pattern ENUM_VALUES = Pattern.compile("(?<=_args=\\()[\"A-Z_ ]+(?=\\))");

  @Spec private @Nullable CommandSpec spec;

  @Override
  public void run() {
    // Not this command's parent, which was given only the command that was named.
    String script = AutoComplete.bash("spate", Main.commandLine());
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    out.println(
        ENUM_VALUES.matcher(script).replaceAll(values -> values.group().toLowerCase(Locale.ROOT)));
  }
}
