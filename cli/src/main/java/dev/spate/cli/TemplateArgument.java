package dev.spate.cli;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Examples;
import dev.spate.generator.Template;
import dev.spate.generator.TemplateLoader;
import dev.spate.generator.text.Names;
import java.nio.file.Files;
import java.nio.file.Path;

/** A template as the command line names it: a file, or else a bundled example. */
final class TemplateArgument {
  private TemplateArgument() {}

  static Template load(TemplateLoader loader, String name) {
    Path file = Path.of(name);
    if (Examples.names().contains(name) && !Files.isRegularFile(file)) {
      return loader.example(name);
    }
    if (!Files.exists(file) && name.matches("\\w+")) {
      throw new BadInputException(
          "there is no file or example '" + name + "'" + Names.hint(name, Examples.names()));
    }
    return loader.load(file);
  }
}
