package dev.spate.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.spate.generator.BadInputException;
import dev.spate.generator.internal.sink.ByteOutput;
import dev.spate.generator.internal.sink.FileSinks;
import dev.spate.generator.internal.text.Address;
import dev.spate.generator.internal.text.TextFile;
import dev.spate.generator.internal.yaml.YamlReader;
import dev.spate.llm.compiler.PromptFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of a workspace, for an editor. */
public record DocumentService(Workspace workspace) {
  private static final int MAX_LISTED = 500;
  private static final int MAX_DEPTH = 4;
  private static final Pattern UNLISTED = Pattern.compile("\\..*|node_modules|target|build|venv");

  /** Some of the files that may be used, by their paths in the workspace, in order. */
  public List<String> list() {
    List<String> names = new ArrayList<>();
    List<File> folders = List.of(workspace.root().toFile());
    for (int depth = 0; depth < MAX_DEPTH && names.size() < MAX_LISTED; depth++) {
      List<File> entries =
          folders.stream()
              .flatMap(
                  folder ->
                      Arrays.stream(requireNonNullElse(folder.listFiles(), new File[0])).sorted())
              .filter(entry -> !UNLISTED.matcher(entry.getName()).matches())
              .toList();
      entries.stream()
          .map(entry -> workspace.root().relativize(entry.toPath()))
          .filter(this::isUsable)
          .forEach(path -> names.add(path.toString()));
      folders =
          entries.stream()
              .filter(entry -> Files.isDirectory(entry.toPath(), LinkOption.NOFOLLOW_LINKS))
              .toList();
    }
    return names.stream().limit(MAX_LISTED).toList();
  }

  private boolean isUsable(Path path) {
    try {
      workspace.file(path);
      return true;
    } catch (BadInputException e) {
      return false;
    }
  }

  /** The text of a template or a prompt, or null if there is no such file. */
  public @Nullable String read(String name) {
    Path file = document(name);
    return Files.exists(file)
        ? TextFile.read(name, () -> Files.newInputStream(file), YamlReader.MAX_BYTES)
        : null;
  }

  /**
   * Writes the file whole, unless that would lose a change that someone else has made.
   *
   * @param known what {@link #read} gave when the editing began
   * @return what the file now holds
   */
  public synchronized String save(String name, String text, @Nullable String known) {
    String found = read(name);
    if (found != null && !found.equals(known)) {
      return found;
    } else if (text.getBytes(UTF_8).length > YamlReader.MAX_BYTES) {
      throw new BadInputException(name + " is not saved, because it may hold 2 MiB at most");
    }
    ByteOutput.writeFile(document(name), text, FileSinks.Existing.REPLACE);
    return text;
  }

  private Path document(String name) {
    if (!name.matches("(?is).*\\.ya?ml") && !PromptFile.isPrompt(name)) {
      throw new BadInputException(name + " is no template (.yaml) and no prompt (.md)");
    }
    return workspace.file(Address.localPath(name));
  }
}
