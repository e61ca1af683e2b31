package dev.spate.bench;

import dev.spate.bench.process.Processes;
import dev.spate.bench.query.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The other ways to the average rating: the tutorial pipeline, in PySpark if there is a Python for
 * it and else in Java. They run only where the targets apply, and never in a quick run.
 */
final class Rivals implements AutoCloseable {
  /**
   * @param backlogTarget the least for spate's rate over this one's
   * @param latencyTarget the most for spate's p99 over this one's
   */
  record Rival(String id, Engine engine, double backlogTarget, double latencyTarget) {}

  private static final int SPARKS_DEFAULT_TASKS = 200;

  private final List<Rival> all = new ArrayList<>();

  Rivals(Sitting sitting) throws IOException {
    if (sitting.settings().isStandard() && sitting.size() != Size.QUICK) {
      Processes processes = sitting.processes();
      // A smoke run cannot wait for the default, with which a micro-batch takes ten seconds.
      int tasks = sitting.size() == Size.FULL ? SPARKS_DEFAULT_TASKS : 2;
      Path python = sitting.settings().python();
      all.add(
          new Rival(
              "Tutorial",
              python == null
                  ? Engine.stock(processes, tasks)
                  : Engine.tutorial(processes, python, tasks),
              3.5,
              1.0 / 20));
      if (python != null) {
        all.add(new Rival("Tuned", Engine.tunedTutorial(processes, python), 1.8, 2.0 / 3));
      }
    }
  }

  List<Rival> all() {
    return all;
  }

  @Override
  public void close() {
    all.forEach(rival -> rival.engine().close());
  }
}
