package dev.spate.llm.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Template;
import dev.spate.generator.internal.sink.ByteOutput;
import dev.spate.generator.internal.sink.FileSinks.Existing;
import dev.spate.generator.internal.text.TextFile;
import dev.spate.llm.fact.Finding;
import dev.spate.llm.prompt.NormalizedText;
import dev.spate.llm.prompt.Prompt;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A prompt and the template beside it. */
public final class PromptFile {
  private static final int MAX_TEMPLATE_BYTES = 2 << 20;
  private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(md|markdown)$");

  /**
   * What a sample of the template showed.
   *
   * @param unchecked the sentences in which no fact was found
   * @param changed the fields whose values differ from those of the template that it replaced
   */
  public record Report(
      Path template, List<Finding> findings, List<String> unchecked, List<String> changed) {
    public List<Finding> unmet() {
      return findings.stream().filter(finding -> !finding.met()).toList();
    }
  }

  private final Path file;
  private final Prompt prompt;
  private final Optional<CompiledFile> found;

  private PromptFile(Path file) {
    if (!isPrompt(file.toString())) {
      throw new BadInputException(
          file + " is not a prompt, which is a Markdown file ending in .md");
    }
    this.file = file;
    prompt = Prompt.read(file);
    found = readTemplate();
  }

  public static boolean isPrompt(String name) {
    return EXTENSION.matcher(name).find();
  }

  public static PromptFile at(Path file) {
    return new PromptFile(file);
  }

  public Path template() {
    return templateOf(file);
  }

  public static Path templateOf(Path prompt) {
    return Path.of(EXTENSION.matcher(prompt.toString()).replaceFirst(".yaml"));
  }

  /**
   * Whether the template was compiled from the prompt as it is now. It may have been edited since.
   *
   * @throws BadInputException if it was not, and compiling would lose someone's work
   */
  public boolean isCurrent() {
    if (found.isEmpty()) {
      return false;
    }
    String force = "'spate prompt --force " + file + "' replaces it";
    CompiledFile.Stamp stamp =
        found
            .get()
            .stamp()
            .orElseThrow(
                () ->
                    new BadInputException(
                        template() + " was not compiled from a prompt; " + force));
    if (stamp.version() > CompiledFile.VERSION) {
      throw new BadInputException(template() + " was compiled by a newer spate; " + force);
    }
    if (prompt.hash().equals(stamp.promptHash())) {
      return true;
    }
    if (found.get().isEdited()) {
      throw new BadInputException(
          "%s has changed, and %s has been edited too; generate from the template, or %s"
              .formatted(file, template(), force));
    }
    return false;
  }

  /** Whether the template has the prompt's facts, which one from spate 0.1.0 does not. */
  public boolean keepsFacts() {
    return found.flatMap(CompiledFile::stamp).filter(stamp -> stamp.version() > 1).isPresent();
  }

  public boolean listsUnmet() {
    return found.filter(CompiledFile::listsUnmet).isPresent();
  }

  /** Compiles the prompt, and only then replaces the template. */
  public Report compile(PromptCompiler compiler) {
    Optional<String> earlier =
        found
            .filter(
                it ->
                    it.stamp()
                        .filter(stamp -> !stamp.promptHash().equals(prompt.hash()))
                        .isPresent())
            .map(it -> CompiledFile.body(it.text()));
    CompiledPrompt compiled = compiler.compile(prompt, earlier);
    List<String> changed =
        earlier.map(it -> ChangedFields.between(it, compiled.yaml())).orElse(List.of());
    replace(CompiledFile.of(prompt, compiled));
    return report(compiled.findings(), changed);
  }

  /**
   * Measures the template's facts again, with no model, and brings its list up to date if it has
   * one.
   */
  public Report check() {
    CompiledFile compiled = found.orElseThrow();
    Report report =
        report(
            TemplateCheck.run(
                prompt, Template.load(template()), compiled.text(), compiled.facts(template())),
            List.of());
    CompiledFile updated = compiled.listing(report.unmet());
    if (compiled.listsUnmet() && !updated.equals(compiled)) {
      replace(updated);
    }
    return report;
  }

  /** In the order of the prompt, with its examples last. */
  private Report report(List<Finding> findings, List<String> changed) {
    List<String> sentences = prompt.sentences().stream().map(Prompt.Sentence::text).toList();
    List<String> unchecked = new ArrayList<>(sentences);
    unchecked.removeAll(findings.stream().map(Finding::sentence).toList());
    Comparator<Finding> byPlace =
        Comparator.comparingInt(
            it -> Math.floorMod(sentences.indexOf(it.sentence()), sentences.size() + 1));
    return new Report(template(), findings.stream().sorted(byPlace).toList(), unchecked, changed);
  }

  private void replace(CompiledFile compiled) {
    if (!readTemplate().equals(found)) {
      throw new BadInputException(template() + " changed while spate worked on it, so it is kept");
    }
    if (compiled.text().getBytes(UTF_8).length > MAX_TEMPLATE_BYTES) {
      throw new BadInputException(
          file + " gives a template of over 2 MiB with its facts; shorten it");
    }
    ByteOutput.writeFile(template(), compiled.text(), Existing.REPLACE);
  }

  private Optional<CompiledFile> readTemplate() {
    return Files.exists(template())
        ? Optional.of(
            new CompiledFile(
                NormalizedText.normal(TextFile.read(template(), MAX_TEMPLATE_BYTES)) + "\n"))
        : Optional.empty();
  }
}
