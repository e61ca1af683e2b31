package dev.spate.cli;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.Examples;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "examples", description = "List the bundled templates, or print one.")
final class ExamplesCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The example to print.")
  private @Nullable String name;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public void run() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    if (name != null) {
      out.print(Examples.text(name));
    } else {
      for (String example : Examples.names()) {
        out.printf(
            "%-12s %s%n",
            example, Examples.text(example).lines().findFirst().orElseThrow().substring(2));
      }
    }
    out.flush();
  }
}
