package dev.spate.bench;

import dev.spate.bench.query.Engine;
import dev.spate.bench.query.Query;
import dev.spate.bench.query.RealOutput;
import dev.spate.bench.query.ViewQueries;
import dev.spate.bench.results.Amounts;
import dev.spate.bench.results.Figure;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** What syncs and transactions add to the latency of a query into Kafka and into Parquet. */
final class DurabilitySuite {
  private DurabilitySuite() {}

  static List<Figure> run(Sitting sitting) throws IOException {
    BenchSettings settings = sitting.settings();
    Size size = sitting.size();
    Query filter = new ViewQueries(settings.workload(), settings.spark().setup()).filter();
    double rate = (double) settings.rate();
    LiveRun.Plan cold = new LiveRun.Plan(rate, size.millis(20_000, 2000, 1), Duration.ZERO, null);
    LiveRun.Plan plan =
        new LiveRun.Plan(
            rate, size.millis(1500, 500, 100), settings.duration(8000, 1500, 500), null);
    List<Figure> figures = new ArrayList<>();
    // A process of its own, so that no other suite finds syncing turned off.
    try (Engine engine = Engine.spate(sitting.processes())) {
      for (boolean kafka : List.of(true, false)) {
        String title =
            (kafka ? "filter into Kafka at " : "filter into Parquet at ")
                + Amounts.count(settings.rate())
                + "/s";
        sitting.say(title + ": latency with and without durability");
        Query durable = filter.into(new RealOutput(kafka, true));
        Query plain = filter.into(new RealOutput(kafka, false));
        if (size != Size.SMOKE) {
          LiveRun.of(sitting, engine, durable, cold);
          LiveRun.of(sitting, engine, plain, cold);
        }
        List<List<Histogram>> runs =
            Turns.take(
                size.pick(5, 1, 1),
                List.of(
                    () -> LiveRun.of(sitting, engine, durable, plan).latency(),
                    () -> LiveRun.of(sitting, engine, plain, plan).latency()));
        Figure figure =
            Figure.p99(
                    "durability." + (kafka ? "kafka" : "parquet"), "p99 of " + title, runs.get(0))
                .againstP99(kafka ? "no syncs, at least once" : "no syncs", runs.get(1));
        figures.add(settings.aiming(figure, it -> it.atMost(1.25)));
      }
    }
    return figures;
  }
}
