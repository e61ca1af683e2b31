package dev.spate.cli;

import dev.spate.generator.Examples;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "examples",
    description = {
      "List the bundled templates, or print one.",
      "Example: spate examples shop > shop.yaml"
    })
@HelpGroup("Make data")
final class ExamplesCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The example to print.")
  private @Nullable String name;

  @Override
  public Integer call() {
    if (name != null) {
      out().print(Examples.text(name));
    } else {
      for (String example : Examples.names()) {
        out().printf("%-12s %s%n", example, Examples.summary(example));
      }
    }
    out().flush();
    return 0;
  }
}
