package dev.spate.bench.results;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spate.generator.sink.FileSinks.Existing;
import dev.spate.generator.sink.Output;
import java.nio.file.Path;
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
  public void write(Path folder) {
    Output.writeFile(folder.resolve(FILE), ResultsFile.text(this), Existing.REPLACE);
    Output.writeFile(folder.resolve(REPORT), Report.page(this), Existing.REPLACE);
  }
}
