package dev.spate.service;

import static java.util.stream.Collectors.joining;

import dev.spate.llm.MessageText;
import dev.spate.llm.ModelSettings;
import dev.spate.llm.compiler.PromptCompiler;
import dev.spate.llm.compiler.PromptFile;
import dev.spate.llm.compiler.PromptFile.Report;
import dev.spate.service.Job.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Has a model compile prompts, each to a template beside it, and checks their facts. */
public final class PromptService {
  /**
   * Which prompts to compile.
   *
   * @param force whether to compile those that have not changed, and replace edited templates
   * @param model asked for only if there is something to compile
   */
  public record Request(List<Path> prompts, boolean force, Supplier<ModelSettings> model) {}

  private PromptService() {}

  /**
   * Gives {@code reports} what a sample showed of each prompt's facts, as soon as that is known.
   * Progress is in prompts. A job that is cancelled finishes the prompt in hand.
   */
  public static void run(Request request, Job job, Consumer<Report> reports) {
    // A mistake in the last file shows before anything is spent on the first.
    List<PromptFile> prompts = request.prompts().stream().distinct().map(PromptFile::at).toList();
    List<PromptFile> stale =
        prompts.stream().filter(it -> request.force() || !it.isCurrent()).toList();
    AtomicLong done = new AtomicLong();
    job.start(done::get, () -> {});
    try (ModelUse model = new ModelUse(request.model(), job)) {
      PromptCompiler compiler = stale.isEmpty() ? null : new PromptCompiler(model.get());
      for (PromptFile prompt : prompts) {
        if (job.isCancelled()) {
          return;
        } else if (compiler != null && stale.contains(prompt)) {
          reports.accept(compile(prompt, compiler, job));
        } else if (prompt.keepsFacts()) {
          job.notice(Level.INFO, prompt.template() + " is up to date");
          reports.accept(prompt.check());
        } else {
          job.notice(
              Level.INFO,
              prompt.template() + " is up to date, but has no facts to check; --force adds them");
        }
        done.incrementAndGet();
      }
    }
  }

  /**
   * The template of a prompt, which is compiled first if it has changed.
   *
   * @throws UnmetFactsException if the template lists sentences that are still unmet
   */
  static String templateOf(String file, Supplier<ModelSettings> settings, Job job) {
    PromptFile prompt = PromptFile.at(Path.of(file));
    if (!prompt.isCurrent()) {
      try (ModelUse model = new ModelUse(settings, job)) {
        Report report = compile(prompt, new PromptCompiler(model.get()), job);
        report.unchecked().forEach(sentence -> job.notice(Level.INFO, "not checked: " + sentence));
        refuseUnmet(report);
      }
    } else if (prompt.listsUnmet()) {
      refuseUnmet(prompt.check());
    }
    return prompt.template().toString();
  }

  private static void refuseUnmet(Report report) {
    if (!report.unmet().isEmpty()) {
      throw new UnmetFactsException(
          report.unmet().stream()
              .map(finding -> "\n  " + finding.sentence() + "\n    " + finding.comparison())
              .collect(
                  joining(
                      "",
                      "nothing was generated, because "
                          + report.template()
                          + " does not meet the prompt:",
                      "\nMend the template, or delete the list at its top to use it as it is.")));
    }
  }

  private static Report compile(PromptFile prompt, PromptCompiler compiler, Job job) {
    job.notice(Level.INFO, "compiling " + prompt.template());
    Report report = prompt.compile(compiler);
    job.notice(
        Level.INFO,
        "wrote %s, which passes %s of %s checks"
            .formatted(
                prompt.template(),
                report.findings().size() - report.unmet().size(),
                report.findings().size()));
    if (!report.changed().isEmpty()) {
      job.notice(
          Level.INFO,
          "these fields have new values: " + MessageText.one(String.join(", ", report.changed())));
    }
    return report;
  }
}
