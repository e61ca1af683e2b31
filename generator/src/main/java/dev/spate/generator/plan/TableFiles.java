package dev.spate.generator.plan;

import dev.spate.generator.BadInputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The files beside a template. Each is read once, however often the template is compiled. */
public final class TableFiles {
  private final Path directory;
  private final Map<String, StoredRows> read = new ConcurrentHashMap<>();

  public TableFiles(Path directory) {
    this.directory = directory;
  }

  StoredRows rows(String name) {
    try {
      return read.computeIfAbsent(name, same -> StoredRows.read(directory.resolve(name)));
    } catch (InvalidPathException e) {
      throw new BadInputException(
          "'" + name + "' cannot be a file's name here: " + e.getReason(), e);
    }
  }
}
