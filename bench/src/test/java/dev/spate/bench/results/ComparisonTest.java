package dev.spate.bench.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.bench.results.Figure.Unit;
import dev.spate.generator.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "EVENTS_PER_SECOND, 100 101 102, 80 81 82, REGRESSION",
    "EVENTS_PER_SECOND, 80 81 82, 100 101 102, better",
    "EVENTS_PER_SECOND, 100 101 102, 95 96 97, within the noise",
    "EVENTS_PER_SECOND, 70 101 130, 60 81 90, within the noise",
    "EVENTS_PER_SECOND, 100, 85, within the noise",
    "EVENTS_PER_SECOND, 100, 70, REGRESSION",
    "MILLISECONDS, 100 101 102, 120 121 122, REGRESSION",
    "MILLISECONDS, 120 121 122, 100 101 102, better",
    "BYTES, 0.1 0.1 0.1, 0.3 0.3 0.3, within the noise",
    "BYTES, 0 0 0, 24 24 24, REGRESSION",
  })
  void judgesByDirectionAndNoise(Unit unit, String before, String after, String verdict)
      throws IOException {
    Comparison comparison =
        new Comparison(saved("a", results(unit, before)), saved("b", results(unit, after)));

    assertThat(comparison.table()).contains("| " + verdict + " ");
    assertThat(comparison.failures()).hasSize(verdict.equals("REGRESSION") ? 1 : 0);
  }

  @Test
  void readsTheResultsOfTheFirstRelease() throws IOException {
    Path old =
        Files.writeString(
            folder.resolve("old.json"),
            """
            {"format": 1, "started": "2026-12-31T01:00:00Z", "complete": true,
             "settings": {"size": "full", "suites": ["sql"], "maxHeapBytes": 5, "garbageCollectors": []},
             "versions": {"spate": "0.1.0"}, "hardware": {"cores": 2},
             "figures": [{"id": "x", "title": "it", "unit": "events_per_second", "median": 100.0,
               "samples": [100.0], "baseline": {"name": "from_json", "median": 10.0, "samples": [10.0]},
               "ratio": 10.0, "target": {"of": "ratio", "atLeast": 3.0, "met": true}}]}
            """);

    Comparison comparison = new Comparison(old, saved("b", results(Unit.EVENTS_PER_SECOND, "50")));

    assertThat(comparison.failures()).containsExactly("x regressed");
    assertThat(comparison.notes()).contains("the hardware differs in: cores");
  }

  @Test
  void aRunThatFailedDoesNotPass() throws IOException {
    Results whole = results(Unit.COUNT, "1");

    assertThat(
            new Comparison(
                    saved("a", whole), saved("b", new Results(whole.about(), false, List.of())))
                .failures())
        .singleElement()
        .asString()
        .contains("failed or was stopped");
  }

  @Test
  void refusesRunsOfDifferentWork() throws IOException {
    Results other = results(Unit.COUNT, "1");
    other.about().withObjectProperty("settings").put("rate", 5);
    Path usual = saved("a", results(Unit.COUNT, "1"));
    Path unrelated = saved("c", Samples.results(Samples.PLAIN));

    assertThatThrownBy(() -> new Comparison(usual, saved("b", other)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'rate' is the default in one and 5 in the other");
    assertThatThrownBy(() -> new Comparison(usual, unrelated))
        .hasMessageContaining("no figure in common");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                                                                  | is not the results.json
          {"format": 1,                                                                       | x.json:1: not JSON
          {"format": 2, "figures": []}                                                        | needs a later release
          {"format": 1, "figures": [{"id": "x", "unit": "count", "samples": []}]}             | figure 1 needs
          {"format": 1, "figures": [{"id": "x", "unit": "count", "samples": [1], "median": 2}]} | not that of its 'samples'
          """)
  void saysWhatIsWrongWithAFile(String text, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("x.json"), text);

    assertThatThrownBy(() -> new Comparison(file, file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  private static Results results(Unit unit, String samples) {
    return Samples.results(
        List.of(
            Figure.of(
                "x", "it", unit, Stream.of(samples.split(" ")).map(Double::valueOf).toList())));
  }

  private Path saved(String name, Results results) throws IOException {
    Path place = Files.createDirectories(folder.resolve(name));
    results.write(place);
    return place;
  }
}
