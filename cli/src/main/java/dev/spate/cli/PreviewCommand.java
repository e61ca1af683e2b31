package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.analytics.print.ScreenSize;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Examples;
import dev.spate.generator.SpateException;
import dev.spate.generator.Template;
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
import java.util.function.Consumer;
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
    if (Terminals.redraws()) {
      // Or a slow template would leave the last one's preview looking current.
      print("working…\n", files);
    }
    String text;
    try {
      TemplateFile template = compile(job);
      ScreenSize screen = screen();
      int columns = screen.columns();
      int rows = screen.rows();
      text =
          worker.call(
              (own, opens) -> page(template, columns, rows, opens),
              Sandbox.PREVIEW_LIMIT,
              job,
              (String opened) -> files.add(Path.of(opened)));
    } catch (SpateException e) {
      text = Main.errorText(e);
    }
    if (!job.isCancelled()) {
      print(
          "%s%s%n%nwatching %s; Ctrl-C ends%n"
              .formatted(Terminals.redraws() ? CLEAR : "", text, TerminalText.oneLine(file)),
          files);
    }
  }

  /** Tells of each table and schema before it is opened, so that a broken one is watched too. */
  private static String page(TemplateFile template, int columns, int rows, Consumer<String> opens) {
    Preview preview =
        PreviewService.run(
            template, Template.loader().checkingFiles(file -> opens.accept(file.toString())));
    List<String> lines = new PreviewText(columns, 3).lines(preview);
    boolean fits = lines.size() + 2 < rows;
    return String.join("\n", fits ? lines : new PreviewText(columns, 1).lines(preview));
  }

  private static void print(String text, FileWatch files) {
    try {
      ByteOutput.unescapedStdout().write(text.getBytes(UTF_8));
    } catch (ClosedPipeException e) {
      files.stop();
    }
  }
}
