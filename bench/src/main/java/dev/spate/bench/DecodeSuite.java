package dev.spate.bench;

import dev.spate.bench.load.Workload;
import dev.spate.bench.results.Figure;
import java.io.IOException;
import java.util.List;

/** Decoding alone, with no Kafka and no Spark session. */
final class DecodeSuite {
  private DecodeSuite() {}

  static List<Figure> run(Sitting sitting) throws IOException {
    Workload workload = sitting.settings().workload();
    boolean views = sitting.settings().hasViews();
    DecodeSample.of(workload).verify();
    List<Jmh> runs =
        Jmh.inTurns(
            sitting,
            new Jmh.Case(DecodeBenchmarks.class, "spate", workload, DecodeBenchmarks.ROWS),
            new Jmh.Case(
                DecodeBenchmarks.class,
                views ? "viewsByJackson" : "allByJackson",
                workload,
                DecodeBenchmarks.ROWS));
    String id = views ? "decode.views" : "decode.events";
    return List.of(
        runs.get(0)
            .rate(
                id,
                "decode " + (views ? "two" : "all") + " columns, one thread",
                "Jackson",
                runs.get(1)),
        runs.get(0)
            .allocation(id + ".allocation", "allocation per decoded event", "Jackson", runs.get(1)),
        Figure.p99(
            id + ".latency",
            "p99 of decoding one event",
            Jmh.sampled(sitting, new Jmh.Case(DecodeBenchmarks.class, "oneEvent", workload, 1))));
  }
}
