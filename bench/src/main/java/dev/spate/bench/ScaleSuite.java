package dev.spate.bench;

import static java.util.Objects.requireNonNull;

import dev.spate.bench.process.Processes;
import dev.spate.bench.results.Figure;
import dev.spate.bench.results.Figure.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The Spark source writing Parquet, beside what one would write without it, and on a cluster. */
final class ScaleSuite {
  private static final String LOCAL = "local[*]";

  private ScaleSuite() {}

  static List<Figure> run(Sitting sitting) throws IOException {
    Size size = sitting.size();
    int rounds = size.pick(3, 2, 1);
    int views = size.pick(8_000_000, 3_000_000, 20_000);
    int people = size.pick(1_000_000, 500_000, 5000);
    int slowPeople = size.pick(16_000, 8000, 200);

    sitting.say("writing people to Parquet with a Python Faker UDF");
    Python python = python(sitting, slowPeople, rounds);
    sitting.say("writing view events and people to Parquet");
    Duel range = measure(sitting, LOCAL, ScaleWorker.Job.VIEWS, views, rounds, builder -> builder);
    List<Double> ours =
        measure(sitting, LOCAL, ScaleWorker.Job.PEOPLE, people, rounds, builder -> builder).ours();
    List<List<Double>> byWorkers = new ArrayList<>();
    try (ScaleCluster cluster = new ScaleCluster(Path.of(python.home()), sitting.file("cluster"))) {
      for (int workers = 1; workers <= 2; workers++) {
        sitting.say("writing view events from " + workers + " of 2 workers");
        cluster.addWorker();
        byWorkers.add(
            measure(
                    sitting,
                    cluster.url(),
                    ScaleWorker.Job.VIEWS_ALONE,
                    views,
                    rounds,
                    cluster::confine)
                .ours());
      }
    }
    return List.of(
        range
            .figure("scale.views", "view events to Parquet", Unit.EVENTS_PER_SECOND, "spark.range")
            .atLeast(1),
        Figure.of("scale.person", "people to Parquet", Unit.EVENTS_PER_SECOND, ours)
            .against("Python Faker UDF", python.rates())
            .atLeast(20),
        Figure.of(
                "scale.workers",
                "view events to Parquet, two workers of one core",
                Unit.EVENTS_PER_SECOND,
                byWorkers.get(1))
            .against("one worker", byWorkers.get(0)));
  }

  /** What the baseline's script reports: where its Spark is, and people a second in each round. */
  record Python(String home, List<Double> rates) {}

  private static Python python(Sitting sitting, int count, int rounds) throws IOException {
    Path python = requireNonNull(sitting.settings().python());
    Processes processes = sitting.processes();
    return processes
        .start(processes.python(python, "faker_udf.py", "" + count, "" + rounds))
        .reported(Python.class);
  }

  private static Duel measure(
      Sitting sitting,
      String master,
      ScaleWorker.Job job,
      int count,
      int rounds,
      UnaryOperator<ProcessBuilder> setting)
      throws IOException {
    Processes processes = sitting.processes();
    String out = sitting.file("parquet").toString();
    return processes
        .start(
            setting.apply(
                processes.java(
                    ScaleWorker.class, master, job.name(), "" + count, "" + rounds, out)))
        .reported(Duel.class);
  }
}
