package dev.spate.cli;

import dev.spate.service.ReferenceService;
import java.util.Iterator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "functions",
    description = {
      "List functions and Datafaker's providers, each with a sample.",
      "Example: spate functions email"
    })
@HelpGroup("Make data")
final class FunctionsCommand extends Subcommand {

  @Parameters(arity = "0..1", paramLabel = "WORD", description = "Show only those that mention it.")
  private String word = "";

  @Override
  public Integer call() {
    Iterator<String> found = ReferenceService.functions(word);
    while (found.hasNext() && !out().checkError()) {
      out().println(found.next());
    }
    return 0;
  }
}
