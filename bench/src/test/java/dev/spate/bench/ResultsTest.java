package dev.spate.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.bench.results.Figure;
import dev.spate.bench.results.Figure.Unit;
import dev.spate.bench.results.FigureTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
  private static final List<Figure> FIGURES =
      List.of(
          Figure.of("a.rate", "rate", Unit.EVENTS_PER_SECOND, List.of(9e6, 1e6, 2e6))
              .against("other", List.of(1e5, 3e5))
              .atLeast(15),
          Figure.of("a.time", "time", Unit.MILLISECONDS, List.of(100.0))
              .against("other", List.of(6900.0))
              .atMost(1.0 / 30),
          Figure.of("a.wait", "wait", Unit.MILLISECONDS, List.of(3001.0)).atMost(3000),
          Figure.of("a.bytes", "bytes", Unit.BYTES, List.of(0.001)));

  @Test
  void theTableGivesMediansAndJudgesUnroundedFigures() {
    assertThat(FigureTable.of(FIGURES))
        .isEqualTo(
            """
            | measure | spate  | baseline      | ratio | target       |
            | ------- | ------ | ------------- | ----- | ------------ |
            | rate    | 2 M/s  | 200 k/s other | 10×   | ≥ 15× MISSED |
            | time    | 100 ms | 6.9 s other   | 1/69  | ≤ 1/30 met   |
            | wait    | 3 s    |               |       | ≤ 3 s MISSED |
            | bytes   | 0 B    |               |       |              |
            """);
  }

  @Test
  void theFileHoldsEverySampleAndWhatItWasMeasuredOn(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("results.json");
    new ResultsFile(path, List.of(Suite.SQL), Size.QUICK, Instant.EPOCH).write(FIGURES, true);
    ObjectMapper json = new ObjectMapper();
    JsonNode results = json.readTree(path.toFile());

    assertThat(results.get("format").asInt()).isEqualTo(1);
    assertThat(results.at("/settings/size").asText()).isEqualTo("quick");
    assertThat(results.at("/hardware/cores").asInt()).isPositive();
    for (String library : List.of("kafka", "spark", "datafaker", "jackson", "jmh")) {
      assertThat(results.at("/versions/" + library).asText()).matches("[0-9.]+");
    }
    assertThat(results.at("/figures/0"))
        .isEqualTo(
            json.readTree(
                """
                {"id": "a.rate", "title": "rate", "unit": "events_per_second",
                 "median": 2e6, "samples": [9e6, 1e6, 2e6],
                 "baseline": {"name": "other", "median": 2e5, "samples": [1e5, 3e5]},
                 "ratio": 10.0, "target": {"of": "ratio", "atLeast": 15.0, "met": false}}
                """));
  }
}
