package dev.spate.bench.results;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/**
 * What one run measured.
 *
 * @param about when it started, and its settings, versions and hardware
 * @param complete whether every suite ended
 */
public record Results(ObjectNode about, boolean complete, List<Figure> figures) {
  public static final String FILE = "results.json";
  public static final String REPORT = "report.html";

  public Results {
    figures = List.copyOf(figures);
  }

  /** Replaces each file whole, so that a run cut short leaves what it had. */
  public void write(Path folder) throws IOException {
    replace(folder.resolve(FILE), ResultsFile.text(this));
    replace(folder.resolve(REPORT), Report.page(this));
  }

  private static void replace(Path file, String text) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".part");
    Files.writeString(draft, text);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
