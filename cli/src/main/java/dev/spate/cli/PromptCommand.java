package dev.spate.cli;

import dev.spate.llm.Model;
import dev.spate.llm.prompt.PromptCompiler;
import dev.spate.llm.prompt.PromptFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "prompt", description = "Have a model compile each prompt to a template beside it.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PromptCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "FILE.md", description = "Events described in Markdown.")
  private List<Path> files;

  @Option(names = "--force", description = "Compile all, and replace templates that were edited.")
  private boolean force;

  @Mixin private ModelOptions model;

  @Override
  public void run() {
    PrintWriter err = spec.commandLine().getErr();
    // A mistake in the last file shows before anything is spent on the first.
    List<PromptFile> stale = new ArrayList<>();
    for (Path file : files.stream().distinct().toList()) {
      PromptFile prompt = PromptFile.at(file);
      if (force || !prompt.isCurrent()) {
        stale.add(prompt);
      } else {
        err.println(prompt.template() + " is up to date");
      }
    }
    try (ModelOptions.Use use = model.use(err)) {
      stale.forEach(prompt -> compile(prompt, use.get(), err));
    }
  }

  static void compile(PromptFile prompt, Model model, PrintWriter err) {
    err.println("compiling " + prompt.template());
    PromptCompiler.Result result = prompt.compile(model);
    err.println(
        "wrote %s; the model shaped %s of its %s fields"
            .formatted(prompt.template(), result.shaped(), result.fields()));
  }
}
