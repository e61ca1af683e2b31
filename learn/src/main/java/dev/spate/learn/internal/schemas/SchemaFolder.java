package dev.spate.learn.internal.schemas;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.BadInputException;
import dev.spate.learn.LearnerInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a schema names. Parts of them go into the template, and the schema may be a
 * stranger's, so it can name only files in the folders that the user has pointed at.
 *
 * @param path where the schema is, or null if it did not come from a file
 * @param allowed the folders below which other schemas may be
 * @param check has the last word on each file
 */
record SchemaFolder(@Nullable Path path, List<Path> allowed, UnaryOperator<Path> check) {
  static final SchemaFolder NONE = new SchemaFolder(null, List.of(), file -> file);
  static final int MAX_BYTES = 1 << 20;

  static SchemaFolder of(LearnerInput input) {
    return input
        .file()
        .map(file -> at(requireNonNull(file.toAbsolutePath().getParent()), input))
        .orElse(NONE);
  }

  /**
   * The folder of the schema that the user named. The current one is allowed too, unless it is /.
   */
  static SchemaFolder at(Path folder, LearnerInput input) {
    Path own = folder.toAbsolutePath().normalize();
    Path current = Path.of("").toAbsolutePath();
    return new SchemaFolder(
        own, current.getParent() == null ? List.of(own) : List.of(own, current), input::checked);
  }

  /** The folder of a file that {@link #schema} found. */
  SchemaFolder beside(Path file) {
    return new SchemaFolder(file.getParent(), allowed, check);
  }

  /** Another schema, by its path from this folder or else from the nearest one above it. */
  Path schema(String name) {
    for (Path folder = path; folder != null && !name.startsWith("/"); folder = folder.getParent()) {
      Path file = resolve(folder, name);
      if (allowed.stream().anyMatch(top -> isFileBelow(top, file))) {
        return check.apply(file);
      }
    }
    throw missing(name, "; to allow one elsewhere, run spate from a folder that holds both");
  }

  /** A file of data in this folder or below it, by its path or else by its name alone. */
  Path data(String name) {
    Path folder = path;
    if (folder != null) {
      for (String each : List.of(name, name.substring(name.lastIndexOf('/') + 1))) {
        Path file = resolve(folder, each);
        if (isFileBelow(folder, file)) {
          return check.apply(file);
        }
      }
    }
    throw missing(name, "");
  }

  /**
   * Hidden files, which is where credentials are kept, do not count. Nor do links that lead out.
   */
  private static boolean isFileBelow(Path folder, Path file) {
    if (!file.startsWith(folder)) {
      return false;
    }
    for (Path part : folder.relativize(file)) {
      if (part.toString().startsWith(".")) {
        return false;
      }
    }
    try {
      return Files.isRegularFile(file) && file.toRealPath().startsWith(folder.toRealPath());
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  private static Path resolve(Path folder, String name) {
    try {
      return folder.resolve(name).normalize();
    } catch (InvalidPathException e) {
      throw new BadInputException("'" + name + "' cannot be a file's name", e);
    }
  }

  private BadInputException missing(String name, String advice) {
    return new BadInputException(
        path == null
            ? "'%s' is outside the schema, which was not read from a file; save both in one folder"
                .formatted(name)
            : "there is no file '%s' beside the schema that may be read%s".formatted(name, advice));
  }
}
