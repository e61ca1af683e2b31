package dev.spate.cli;

import dev.spate.analytics.print.Format;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "ask", description = "Answer a question in plain English over topics and files.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class AskCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "QUESTION", description = "As in \"average rating per show\".")
  private String question;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv, raw-csv or jsonl.")
  private Format format = Format.TABLE;

  @Mixin private QuestionOptions options;

  @Override
  public Integer call() {
    return options.answer(
        spec.commandLine().getErr(),
        desk -> {
          String sql = desk.questions().query(question, desk.vetter()::query);
          desk.session().run(desk.show(sql), Terminals.printer(format));
          return 0;
        });
  }
}
