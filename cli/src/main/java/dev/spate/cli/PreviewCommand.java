package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.analytics.print.ScreenSize;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Examples;
import dev.spate.generator.SpateException;
import dev.spate.generator.internal.sink.ByteOutput;
import dev.spate.generator.internal.sink.ClosedPipeException;
import dev.spate.generator.internal.text.Address;
import dev.spate.generator.internal.text.TerminalText;
import dev.spate.llm.compiler.PromptFile;
import dev.spate.service.Job;
import dev.spate.service.PreviewService;
import dev.spate.service.TemplateFile;
import dev.spate.service.preview.Preview;
import dev.spate.service.preview.PreviewText;
import dev.spate.service.sandbox.Sandbox;
import dev.spate.service.sandbox.Worker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preview",
    description = {
      "Show a template's mistakes, or a few events of each topic and a summary of each field.",
      "Example: spate preview shop"
    })
@HelpGroup("Make data")
final class PreviewCommand extends Subcommand {
  private static final ScreenSize PAGE = new ScreenSize(120, Integer.MAX_VALUE);
  private static final String CLEAR = "\033[H\033[2J";

  @Parameters(
      paramLabel = "FILE",
      description = "A template, a prompt (.md), or the name of a bundled example.")
  private String file = "";

  @Option(
      names = "--watch",
      description = "Draw it again whenever the file is saved, until Ctrl-C.")
  private boolean watch;

  @Mixin private ModelOptions model;

  @Override
  public Integer call() throws InterruptedException {
    if (watch) {
      watch();
    } else {
      Preview preview = PreviewService.run(compile(job()));
      new PreviewText(screen().columns(), 3).lines(preview).forEach(out()::println);
    }
    return 0;
  }

  private TemplateFile compile(Job job) {
    return PreviewService.compile(new TemplateFile(file), model::settings, job);
  }

  private static ScreenSize screen() {
    return Terminals.redraws() ? Terminals.screen() : PAGE;
  }

  /** In a worker, so that a half-written template that never ends does not end the watching. */
  private void watch() throws InterruptedException {
    Path path = Address.localPath(file);
    if (!Files.isRegularFile(path)) {
      throw new BadInputException(
          "--watch needs a file, and there is no "
              + file
              + (Examples.names().contains(file)
                  ? "; copy it first: spate examples %s > %<s.yaml".formatted(file)
                  : ""));
    }
    FileWatch files = new FileWatch(List.of(path, PromptFile.templateOf(path)));
    interrupts.onSignal(files::stop);
    ExecutorService drawing = Executors.newSingleThreadExecutor();
    try (Worker worker = Sandbox.previewWorker(Path.of("").toAbsolutePath())) {
      for (boolean changed = true; changed; ) {
        Job job = job();
        drawing.execute(() -> draw(worker, files, job));
        changed = files.awaitChange();
        job.cancel();
      }
    } finally {
      drawing.shutdownNow();
    }
  }

  private void draw(Worker worker, FileWatch files, Job job) {
    String text;
    try {
      TemplateFile template = compile(job);
      Preview preview =
          worker.call((own, soFar) -> PreviewService.run(template), Sandbox.PREVIEW_LIMIT, job);
      preview.files().forEach(name -> files.add(Path.of(name)));
      ScreenSize screen = screen();
      List<String> lines = new PreviewText(screen.columns(), 3).lines(preview);
      boolean fits = lines.size() + 2 < screen.rows();
      text = String.join("\n", fits ? lines : new PreviewText(screen.columns(), 1).lines(preview));
    } catch (SpateException e) {
      text = Main.errorText(e);
    }
    if (!job.isCancelled()) {
      String page =
          "%s%s%n%nwatching %s; Ctrl-C ends%n"
              .formatted(Terminals.redraws() ? CLEAR : "", text, TerminalText.oneLine(file));
      try {
        ByteOutput.unescapedStdout().write(page.getBytes(UTF_8));
      } catch (ClosedPipeException e) {
        files.stop();
      }
    }
  }
}
