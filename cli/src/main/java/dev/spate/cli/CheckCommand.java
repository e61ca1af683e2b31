package dev.spate.cli;

import dev.spate.analytics.print.Format;
import dev.spate.analytics.vet.Evidence;
import dev.spate.generator.sink.ClosedPipeException;
import dev.spate.llm.question.Questions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Test a claim in plain English; exit 3 if it is false.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CheckCommand implements Callable<Integer> {
  private static final int FALSE = 3;
  private static final int ROWS_SHOWN = 20;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "CLAIM", description = "As in \"no rating is above 5\".")
  private String claim;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "For the rows: table (the default), csv, raw-csv or jsonl.")
  private Format format = Format.TABLE;

  @Mixin private QuestionOptions options;

  @Override
  public Integer call() {
    return options.answer(spec.commandLine().getErr(), this::check);
  }

  private int check(QuestionOptions.Desk desk) {
    Questions.Claim test = desk.questions().claim(claim, desk.vetter()::search);
    desk.show(test.sql());
    desk.err().println("-- true if this finds " + (test.findsBreaches() ? "no row" : "a row"));
    Evidence found = Evidence.of(desk.session(), test.sql(), ROWS_SHOWN);
    boolean holds = test.holds(found.isEmpty());
    spec.commandLine().getOut().println(holds);
    if (!holds && !found.isEmpty()) {
      try {
        found.writeTo(Terminals.printer(format));
      } catch (ClosedPipeException e) {
        return FALSE;
      }
      if (found.hasMore()) {
        desk.err().println("note: these are the first " + ROWS_SHOWN + "; 'spate sql' gives all");
      }
    }
    return holds ? 0 : FALSE;
  }
}
