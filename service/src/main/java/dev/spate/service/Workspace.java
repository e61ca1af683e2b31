package dev.spate.service;

import dev.spate.generator.BadInputException;
import dev.spate.generator.internal.text.Address;
import dev.spate.llm.compiler.PromptFile;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder in which a server may touch files. Since what it reads reaches a browser or a model,
 * it keeps to templates, prompts, schemas and data, and leaves alone whatever is hidden.
 */
public final class Workspace implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern USABLE =
      Pattern.compile(
          "(?is).*\\.(ya?ml|md|markdown|csv|tsv|txt|json|jsonl|ndjson|avsc|proto|sql|parquet)");

  // As text, because a Path cannot be sent to another process.
  private final String root;
  private final List<String> secrets;

  /** {@code secrets} are files of settings, which stay closed whatever they are called. */
  public Workspace(Path folder, List<Path> secrets) {
    root = real(folder).toString();
    this.secrets = secrets.stream().map(file -> real(file.toAbsolutePath()).toString()).toList();
  }

  public Path root() {
    return Path.of(root);
  }

  /** The real path of a file that may be read or written. It need not exist. */
  public Path file(Path path) {
    Path file = inside(path);
    if (!USABLE.matcher(file.toString()).matches()
        || secrets.contains(file.toString())
        || (Files.exists(file) && !Files.isRegularFile(file))) {
      throw new BadInputException(
          path
              + " is not a template, a prompt, a schema or a file of data, so this server leaves it alone");
    }
    return file;
  }

  /**
   * As {@link #file}, or for a folder whose links all pass that. A new folder's name ends in a
   * slash.
   */
  public Path fileOrFolder(String name) {
    return fileOrFolder(name, within -> false);
  }

  /** {@code isRead} tells by its path within the folder whether a file there will be opened. */
  public Path fileOrFolder(String name, Predicate<Path> isRead) {
    Path path = Address.localPath(name);
    Path folder = inside(path);
    if (!Files.isDirectory(folder)) {
      return name.endsWith("/") ? folder : file(path);
    }
    try (Stream<Path> all = Files.walk(folder)) {
      all.filter(
              each ->
                  Files.isSymbolicLink(each)
                      || (!Files.isDirectory(each) && isRead.test(folder.relativize(each))))
          .forEach(each -> file(root().relativize(each)));
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException("cannot read " + name + ": " + e.getMessage(), e);
    }
    return folder;
  }

  /** Only for a process that runs in the folder, so that messages can name it as it was given. */
  public PromptFile prompt(String name) {
    Path prompt = Address.localPath(name);
    file(prompt);
    file(PromptFile.templateOf(prompt));
    return PromptFile.at(prompt);
  }

  private Path inside(Path path) {
    if (root().getParent() == null) {
      throw new BadInputException(
          "this server was started in /, so it touches no file; start it in a project's folder");
    }
    Path real = real(root().resolve(path));
    if (!real.startsWith(root()) || real.toString().substring(root.length()).contains("/.")) {
      throw new BadInputException(
          path + " is hidden, or outside the folder that this server was started in");
    }
    return real;
  }

  /** Follows the links of the part that exists. A link to nothing leads to no usable place. */
  private static Path real(Path path) {
    Path parent = path.getParent();
    if (parent != null && !Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return real(parent).resolve(path.getFileName());
    }
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return Path.of("/");
    }
  }
}
