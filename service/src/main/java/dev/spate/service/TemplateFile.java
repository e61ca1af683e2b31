package dev.spate.service;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Examples;
import dev.spate.generator.Template;
import dev.spate.generator.TemplateLoader;
import dev.spate.generator.internal.text.Address;
import dev.spate.llm.ModelSettings;
import dev.spate.llm.compiler.PromptFile;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The template that a request is about.
 *
 * @param name a template, a prompt, or the name of a bundled example
 * @param text what to read in place of the file, which then need not exist
 * @param workspace where it and the files that it names must be, or null for anywhere
 */
public record TemplateFile(String name, @Nullable String text, @Nullable Workspace workspace)
    implements Serializable {
  public TemplateFile(String name) {
    this(name, null, null);
  }

  public boolean isPrompt() {
    return text == null && PromptFile.isPrompt(name);
  }

  /** Itself, or a prompt's template. Within a workspace, that must have been compiled before. */
  TemplateFile compiled(Supplier<ModelSettings> model, Job job) {
    if (!isPrompt()) {
      return this;
    } else if (workspace == null) {
      return new TemplateFile(PromptService.templateOf(name, model, job));
    }
    PromptFile prompt = workspace.prompt(name);
    if (!prompt.isCurrent()) {
      throw new BadInputException(
          name + " is not compiled as it is now; run: spate prompt " + name);
    }
    return new TemplateFile(prompt.template().toString(), null, workspace);
  }

  public Template load(TemplateLoader loader) {
    if (workspace != null) {
      loader.checkingFiles(workspace::file);
      if (!Examples.names().contains(name) || Files.exists(Path.of(name))) {
        workspace.file(Address.localPath(name));
      }
    }
    return text == null ? loader.named(name) : loader.parse(text, Path.of(name));
  }
}
