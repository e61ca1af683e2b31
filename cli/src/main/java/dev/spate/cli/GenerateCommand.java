package dev.spate.cli;

import dev.spate.analytics.StoppedException;
import dev.spate.generator.Summary;
import dev.spate.generator.internal.text.TerminalText;
import dev.spate.llm.prompt.DirectEvents;
import dev.spate.service.GenerateRequest;
import dev.spate.service.GenerateService;
import dev.spate.service.Job;
import dev.spate.service.sink.SinkProvider;
import dev.spate.service.sink.SinkRequest;
import dev.spate.service.sink.UnfinishedRunException;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    description = {
      "Make events from a template, for stdout, files, Parquet, Kafka or HTTP.",
      "Example: spate generate views --count 1M -b localhost:9092"
    })
@HelpGroup("Make data")
final class GenerateCommand extends Subcommand {
  @Mixin private EventOptions events;
  @Mixin private GenerateOutputOptions output;

  @HelpGroup("Model")
  @Option(
      names = "--direct",
      description = "Have the model write a prompt's events itself: slow, and not repeatable.")
  private boolean direct;

  @Mixin private ModelOptions model;

  @Override
  public Integer call() {
    GenerateRequest request =
        new GenerateRequest(
            events.source(),
            events.limits(),
            output.request(PathArguments.inputs(spec.commandLine().getParseResult())),
            model::settings);
    Progress bar = new Progress(request.to().address().equals("-"));
    Job job = new Job((level, text) -> bar.interject(() -> notice(level, text)));
    cancelledBySignal(job)
        .onStart(() -> bar.follow(job::progress, Objects.requireNonNullElse(job.total(), -1L)));
    try {
      return direct
          ? report(bar.during(() -> GenerateService.runDirect(request, job)), request.to())
          : report(bar.during(() -> GenerateService.run(request, job)), request.to(), job.total());
    } catch (StoppedException e) {
      err().println(e.getMessage());
      return interrupts.exitCode();
    } catch (UnfinishedRunException e) {
      err().println("error: " + TerminalText.lines(e.getMessage()));
      reportResume(request.to(), e.nextEvent() - events.limits().skip(), job.total(), e.start());
      return interrupts.received() ? interrupts.exitCode() : ExitCode.SOFTWARE;
    }
  }

  private int report(GenerateService.Result result, SinkRequest to, @Nullable Long asked) {
    if (result.keptOldFile()) {
      return reportOldFile(to);
    }
    Summary summary = result.summary();
    err().println(RunSummaryText.line(summary, to.describe()));
    if (to.address().equals("-") && Terminals.onStdout()) {
      err()
          .println(
              "to see each topic with a summary of its fields: spate preview "
                  + events.source().template().name());
    }
    if (!summary.cutShort()) {
      return 0;
    }

    reportResume(to, summary.events(), asked, result.start());
    return asked != null || events.limits().span() != null ? interrupts.exitCode() : 0;
  }

  private void reportResume(
      SinkRequest to, long done, @Nullable Long asked, @Nullable Instant began) {
    boolean appends = to.append() || (done > 0 && to.provider().takes(SinkProvider.Option.APPEND));
    String resume =
        "--skip "
            + (events.limits().skip() + done)
            + (asked == null ? "" : " --count " + (asked - done))
            + (began == null ? "" : " --start " + began)
            + (appends ? " --append" : "");
    err().println("to resume: " + resume);
  }

  private int report(GenerateService.DirectResult result, SinkRequest to) {
    if (result.keptOldFile()) {
      return reportOldFile(to);
    }
    DirectEvents.Outcome made = result.outcome();
    err()
        .printf(
            Locale.ROOT,
            "%,d events to %s; dropped %,d repeated and %,d unlike the example%n",
            made.events(),
            to.describe(),
            made.repeats(),
            made.misshapen());
    return interrupts.exitCode();
  }

  private int reportOldFile(SinkRequest to) {
    err().println("stopped before the end, so " + to.describe() + " keeps its old contents");
    return interrupts.exitCode();
  }
}
