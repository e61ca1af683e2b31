package dev.spate.bench;

import dev.spate.bench.results.Figure;
import java.util.List;

/** Decoding alone, with no Kafka and no Spark session. */
final class DecodeSuite {
  private DecodeSuite() {}

  static List<Figure> run(Sitting sitting) {
    Jmh ours = Jmh.run(sitting, DecodeBenchmarks.class, "spate");
    Jmh theirs = Jmh.run(sitting, DecodeBenchmarks.class, "jackson");
    return List.of(
        ours.rate("decode.views", "decode two columns, one thread", "Jackson", theirs),
        ours.allocation(
            "decode.views.allocation", "allocation per decoded event", "Jackson", theirs));
  }
}
