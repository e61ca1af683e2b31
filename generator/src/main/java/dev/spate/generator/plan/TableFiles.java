package dev.spate.generator.plan;

import dev.spate.generator.BadInputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The files beside a template. Each table is read once, however often the template is compiled. */
public final class TableFiles {
  private final Function<String, Path> locator;
  private final Map<String, Path> named = new ConcurrentHashMap<>();
  private final Map<String, StoredRows> read = new ConcurrentHashMap<>();

  /** {@code locator} finds a file by the name that the template gives it. */
  public TableFiles(Function<String, Path> locator) {
    this.locator = locator;
  }

  /** Where a file is. Every file that a template names is found here, so that it can be shipped. */
  public Path path(String name) {
    try {
      return named.computeIfAbsent(name, locator);
    } catch (InvalidPathException e) {
      throw new BadInputException(
          "'" + name + "' cannot be a file's name here: " + e.getReason(), e);
    }
  }

  /** The files that have been asked for, by name. */
  public SortedMap<String, Path> named() {
    return new TreeMap<>(named);
  }

  StoredRows rows(String name) {
    return read.computeIfAbsent(name, same -> StoredRows.read(path(name)));
  }
}
