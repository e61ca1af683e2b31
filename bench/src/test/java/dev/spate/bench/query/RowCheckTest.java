package dev.spate.bench.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowCheckTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [1,"a"] [2,"b"]           | [2,"b"] [1,"a"]                 |
          ["a",4.1] ["b",[0.3]]     | ["b",[0.30000000000000004]] ["a",4.100000000001] |
          [0.1,5.0] [0.1,3.0]       | [0.09999999999999,5.0] [0.1000000000001,3.0] |
          [1] [2]                   | [1]                             | has 1 rows and should have 2; it lacks [2]
          [1] [2]                   | [1] [2] [2]                     | it has too many of [2]
          [1] [2]                   | [1] [1]                         | it lacks [2]; it has too many of [1]
          ["a",4.1]                 | ["a",4.10000001]                | it lacks ["a",4.1]
          ["a",4.1]                 | ["a","NaN"]                     | it lacks ["a",4.1]
          ["a",4.1]                 | ["a",null]                      | it lacks ["a",4.1]
          [9007199254740993]        | [9007199254740992]              | it lacks
          ["19.90000000000001"]     | ["19.90000000000002"]           | it lacks
          """)
  void onlyOrderAndTheLastDigitsOfAFractionMayDiffer(String right, String given, String fault)
      throws IOException {
    Optional<String> found =
        RowCheck.difference(List.of(file("given", given)), file("right", right));

    if (fault == null) {
      assertThat(found).isEmpty();
    } else {
      assertThat(found).get().asString().contains(fault);
    }
  }

  private Path file(String name, String rows) throws IOException {
    return Files.write(folder.resolve(name), List.of(rows.split(" ")));
  }
}
